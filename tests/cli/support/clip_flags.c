#define _XOPEN_SOURCE 700 /* for symlink() */

#include "cli/support/clip_flags.h"

#include "cli/dispatch/invocation.h"
#include "cli/support/shot.h"

#include <glib/gstdio.h>
#include <string.h>
#include <unistd.h>

#define FOOTAGE " -frames ../scene/frames"

const char *const clip_flags_jobs[] = {
    "video" FOOTAGE " -keys ../scene/painted",
    "roto" FOOTAGE " -keys ../scene/drawn",
    "remove" FOOTAGE " -masks ../scene/masks",
    "remove" FOOTAGE " -keys ../scene/drawn",
    "deflicker" FOOTAGE " -styled ../scene/styled",
    "keys" FOOTAGE,
    NULL,
};

/* These end the program at once, or need a display or RenderDoc. */
static const char UNTRIED[] = "-help -version -preview -capture";

/* Values that a flag's table cannot suggest. `job` is a command, or "" for all. */
static const struct sample {
    const char *job, *words, *needs;
} SAMPLES[] = {
    {"", "-frames ../scene/light"},
    {"", "-frames ../scene/clip.mkv"},
    {"", "-output out/%d.exr"},
    {"", "-output out.mkv"},
    {"", "-start-number 0"},
    {"", "-cuts 3"},
    {"", "-flow ../scene/flow"},
    {"", "-backflow ../scene/backflow"},
    {"video", "-key 2 ../scene/painting.png"},
    {"", "-key 2 ../scene/masks/2.png"},
    {"", "-plates ../scene/painted"},
    {"remove", "-watch", "-key 2 ../scene/masks/2.png"},
    {"video", "-masks ../scene/masks"},
    {"", "-guide ../scene/light"},
    {"", "-data", "-guide ../scene/light"},
    {"", "-weight 9", "-guide ../scene/light"},
    {"video", "-cutout", "-masks ../scene/masks"},
    {"", "-pass error error -pass trust trust -pass stmap stmap"},
    {"", "-pass layer layer", "-over"},
    {"remove", "-pass matte matte"},
    {"", "-subject ../scene/drawn"},
    {"video", "-refine", "-subject ../scene/drawn"},
    {"", "-layer ../scene/patches"},
    {"", "-fixes ../scene/patches"},
    {"", "-strokes ../scene/patches"},
    {"", "-background ../scene/styled"},
    {"", "-holdout ../scene/masks", "-over"},
    {"", "-extract out", "-frames ../scene/clip.mkv"},
    {"", "-fps 30"},
    {"", "-codec ffv1", "-output out.mkv"},
    {"", "-quality 50", "-output out.mkv"},
    {"", "-range 2-4"},
    {"", "-shard 1/2"},
    {"", "-motion motion"},
    {"", "-motion-only", "-motion motion"},
    {"", "-scratch scratch"},
    {"", "-preset fast"},
    {"", "-device 0"},
    {"", "-backend cpu"},
    {"", "-context egl"},
    {"", "-dump dump"},
    {"", "-shaders ../scene/shaders"},
};

static fsy_image with_alpha(fsy_image colours, float alpha)
{
    fsy_image image = cli_image(colours.width, colours.height, 4, colours.depth);
    for (size_t i = 0; i < io_sample_count(&image); i++)
        fsy_image_set(&image, i, i % 4 == 3 ? alpha : fsy_image_get(&colours, i / 4 * 3 + i % 4));
    return image;
}

static fsy_image dimmed(fsy_image image, float gain)
{
    for (size_t i = 0; i < io_sample_count(&image); i++)
        fsy_image_set(&image, i, gain * fsy_image_get(&image, i));
    return image;
}

/* It stays on one part of the scene. */
static fsy_image box(int frame)
{
    fsy_image mask = cli_image(SHOT_WIDTH, SHOT_HEIGHT, 1, FSY_U8);
    for (int y = 10; y < 22; y++)
        memset((uint8_t *)mask.pixels + y * SHOT_WIDTH + 20 - frame, UINT8_MAX, 14);
    return mask;
}

/* White on a clear layer. */
static fsy_image patch(int frame)
{
    fsy_image layer = cli_image(SHOT_WIDTH, SHOT_HEIGHT, 4, FSY_U8);
    for (int y = 6; y < 16; y++)
        memset(io_row(&layer, y) + (size_t)4 * (size_t)(28 - frame), UINT8_MAX, (size_t)4 * 12);
    return layer;
}

static void write_flow(const char *path, float across)
{
    g_autoptr(GByteArray) file = g_byte_array_new();
    g_byte_array_append(file, (const guint8 *)"PIEH", 4);
    g_byte_array_append(file, (const guint8 *)(int32_t[]){SHOT_WIDTH, SHOT_HEIGHT}, 8);
    for (int i = 0; i < SHOT_WIDTH * SHOT_HEIGHT; i++)
        g_byte_array_append(file, (const guint8 *)(float[]){across, 0}, 8);
    cli_write_file(path, file->data, file->len);
}

/* With one tag that is safe to pass on, and one that is not. */
static void write_tagged(const char *path, fsy_image image)
{
    g_auto(io_tags) tags = {0};
    io_tags_add_text(&tags, "Author", "A painter");
    io_tags_add_text(&tags, "Location", "A studio");
    cli_write_image(path, image);
    assert_true(io_write_tagged(path, io_named_format(path), &image, &tags, NULL));
}

void clip_flags_write_scene(void)
{
    for (int frame = 0; frame < CLIP_FLAGS_FRAMES; frame++) {
        write_tagged(shot_path("scene/frames/%d.png", frame), shot_frame(0, frame));
        cli_write_image(shot_path("scene/light/%d.exr", frame),
                        with_alpha(dimmed(shot_frame(0, frame), 0.5f), 0.5f));
        cli_write_image(shot_path("scene/styled/%d.png", frame),
                        with_alpha(dimmed(shot_painting(0, frame), frame % 2 ? 0.9f : 1), 0.8f));
        cli_write_image(shot_path("scene/masks/%d.png", frame), box(frame));
        write_flow(shot_path("scene/flow/%d.flo", frame), -1);
        write_flow(shot_path("scene/backflow/%d.flo", frame), 1);
    }
    /* The keys differ in size and in colour, so that the flags for both have work to do. */
    cli_write_image("scene/painted/1.png", with_alpha(shot_painting_scaled(0, 1, 1.25), 0.8f));
    cli_write_image("scene/painted/4.png", with_alpha(dimmed(shot_painting(0, 4), 0.8f), 0.8f));
    cli_write_image("scene/painting.png", with_alpha(shot_painting(0, 2), 0.8f));
    cli_write_image("scene/drawn/1.png", box(1));
    cli_write_image("scene/drawn/4.png", box(4));
    cli_write_image("scene/patches/2.png", patch(2));
    cli_write_image("scene/patches/3.png", patch(3));
    assert_int_equal(symlink(cli_source_path("shaders"), "scene/shaders"), 0);
    assert_int_equal(g_chdir("scene"), 0);
    cli_ok("video -frames frames -keys frames -output clip.mkv");
}

bool clip_flags_among(const char *word, const char *list)
{
    g_auto(GStrv) words = g_strsplit(list, " ", -1);
    return g_strv_contains((const char *const *)words, word);
}

static void add_trial(GArray *trials, const char *name, const char *value)
{
    g_autofree char *words = g_strjoin(" ", name, value, NULL);
    flag_trial trial = {name, g_intern_string(words)};
    g_array_append_val(trials, trial);
}

/* Those for this command alone take the place of the others. */
static bool add_samples(GArray *trials, const char *name, const char *command)
{
    guint before = trials->len;
    for (const struct sample *at = SAMPLES; at < SAMPLES + G_N_ELEMENTS(SAMPLES); at++) {
        flag_trial trial = {name, at->words, at->needs};
        if (g_str_equal(at->job, command) && clip_flags_among(name, at->words))
            g_array_append_val(trials, trial);
    }
    return trials->len > before || (*command && add_samples(trials, name, ""));
}

static void add_trials(GArray *trials, const flag *flag, const char *job, const char *command,
                       bool every_word)
{
    g_autofree char *dashed = g_strconcat("-", flag->name, NULL);
    const char *name = g_intern_string(dashed);
    if (clip_flags_among(name, UNTRIED) || add_samples(trials, name, command))
        return;
    if (!flag->values) {
        add_trial(trials, name, NULL);
    } else if (flag->parse == flag_choice) {
        g_auto(GStrv) words = g_strsplit(flag->values, "|", -1);
        for (guint i = every_word ? 1 : g_strv_length(words) - 1; words[i]; i++)
            add_trial(trials, name, words[i]);
    } else if (flag->parse == flag_int || flag->parse == flag_float) {
        add_trial(trials, name, flag->high > 1 ? "3" : "0.6");
    } else if (!clip_flags_among(name, "-keys -masks -styled")) { /* which the jobs have */
        fail_msg("%s: add a value for %s to SAMPLES in " __FILE__, job, name);
    }
}

GArray *clip_flags_list(const char *job, bool every_word)
{
    g_autofree char *name = g_strndup(job, strcspn(job, " "));
    const command *command = command_named(name);
    GArray *trials = g_array_new(FALSE, FALSE, sizeof(flag_trial));
    const flag_group *lists[] = {command->groups, common_groups(command)};
    g_autofree void *settings = g_malloc0(command->settings_size);
    command->init(settings); /* which fills in some tables */
    command->clear(settings);
    for (size_t i = 0; i < G_N_ELEMENTS(lists); i++)
        for (const flag_group *group = lists[i]; group->title; group++)
            for (const flag *flag = group->flags; flag->name; flag++)
                add_trials(trials, flag, job, name, every_word);
    return trials;
}

int clip_flags_count_twins(const char *folder, const char *other)
{
    g_autoptr(GDir) dir = g_dir_open(folder, 0, NULL);
    int count = 0;
    for (const char *name; dir && (name = g_dir_read_name(dir));) {
        g_autofree char *path = g_build_filename(folder, name, NULL);
        g_autofree char *twin = g_build_filename(other, name, NULL);
        count += cli_exists(twin) && cli_same_files(path, twin);
    }
    return count;
}

void clip_flags_enter_new_folder(void)
{
    char path[] = "../run-XXXXXX";
    assert_non_null(g_mkdtemp(path));
    assert_int_equal(g_chdir(path), 0);
}
