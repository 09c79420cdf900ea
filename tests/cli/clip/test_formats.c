/* Shots of EXR, TIFF, DPX and WebP files, and renders of many layers. */
#include "cli/support/shot.h"
#include "io/image/formats/exr/library.h"

#include <glib/gstdio.h>

#define VIDEO "video -frames shot -keys keys -preset fast"
#define LAST 2

static void results_take_the_format_of_their_shot_and_resume(G_GNUC_UNUSED void **state)
{
    const char *const cases[][3] = {/* frames, key, result */
                                    {"exr", "exr", "exr"},
                                    {"tiff", "png", "tif"},
                                    {"dpx", "webp", "dpx"},
                                    {"webp", "tif", "tif"}};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *frames = g_strdup_printf("shot%zu/a%%d.%s", i, cases[i][0]);
        g_autofree char *key = g_strdup_printf("keys%zu/0.%s", i, cases[i][1]);
        g_autofree char *results = g_strdup_printf("out%zu/a%%d.%s", i, cases[i][2]);
        g_autofree char *command = g_strdup_printf(
            "video -frames shot%zu -keys keys%zu -output out%zu -preset fast -resume", i, i, i);
        shot_write(frames, 0, 0, LAST);
        cli_write_image(key, shot_painting(0, 0));
        cli_ok("%s", command);
        const char *last = shot_path(results, LAST);
        assert_true(cli_distance(cli_read_image(last), shot_painting(0, LAST)) < 6);

        size_t size;
        char *bytes = (char *)cli_read_file(last, &size);
        bytes[size / 2] ^= 1;
        cli_write_file(last, bytes, (gssize)size);
        bytes[size / 2] ^= 1;
        /* Among bare samples, a wrong bit cannot be told from an edit. */
        bool is_bare = g_str_equal(cases[i][2], "dpx");
        if (is_bare)
            cli_fails("may be painted", "%s", command);
        cli_assert_matches(cli_ok("%s %s", command, is_bare ? "-overwrite" : "").err,
                           "keeping 2 finished frames");
        assert_memory_equal(cli_read_file(last, NULL), bytes, size);
    }
}

static void masters_are_the_frames_and_exports_the_keys(G_GNUC_UNUSED void **state)
{
    shot_write("shot/%03d.png", 1, 0, LAST);
    shot_write("shot/%03d.tif", 0, 0, LAST);
    cli_write_image("keys/0.tif", shot_frame(0, 0));
    cli_write_image("keys/0.png", shot_painting(0, 0));
    const char *notes = cli_ok(VIDEO " -output out/%%03d.png").err;
    cli_assert_matches(notes, "000.tif is read, not shot/000.png");
    cli_assert_matches(notes, "0.png is read, not keys/0.tif");
    shot_assert_painted("out", LAST);
    shot_write("stray/%03d.png", 0, 0, LAST);
    shot_write("stray/%03d.tif", 1, 1, 1);
    cli_assert_matches(cli_ok("video -frames stray -keys keys -output out -dry-run").err,
                       "001.png is read, not stray/001.tif");
    cli_write_image("shot/001.exr", shot_frame(0, 1));
    cli_fails("both have the number 1", VIDEO " -output out");
}

/* A flat picture, the scene as a further layer, and vectors that say `shift` pixels left. */
static void write_render(int frame, float shift)
{
    static const char *const names[] = {
        "View.Combined.R", "View.Combined.G", "View.Combined.B", "View.Pass 2.R", "View.Pass 2.G",
        "View.Pass 2.B",   "View.Vector.X",   "View.Vector.Y",   "View.Vector.Z", "View.Vector.W"};
    size_t count = G_N_ELEMENTS(names);
    fsy_image scene = shot_frame(0, frame);
    fsy_image all = cli_image(SHOT_WIDTH, SHOT_HEIGHT, (int)count, FSY_F32);
    for (size_t i = 0; i < io_sample_count(&all); i++) {
        size_t c = i % count;
        float vector = c % 2 == 0 ? shift : 0;
        fsy_image_set(&all, i,
                      c < 3   ? 0.5f
                      : c < 6 ? fsy_image_get(&scene, i / count * 3 + c - 3)
                              : vector);
    }
    io_window whole = {0, 0, SHOT_WIDTH, SHOT_HEIGHT};
    g_autoptr(GBytes) file =
        exr_write(&all, names, &(io_tags){.data_window = whole, .display_window = whole}, NULL);
    cli_write_file(shot_path("shot/r%d.exr", frame), g_bytes_get_data(file, NULL),
                   (gssize)g_bytes_get_size(file));
}

static double distance_at_the_end(const char *flags)
{
    cli_ok(VIDEO " -output out %s", flags);
    return cli_distance(cli_read_image(shot_path("out/r%d.exr", LAST)), shot_painting(0, LAST));
}

static void one_render_gives_frames_guides_and_motion(G_GNUC_UNUSED void **state)
{
    for (int frame = 0; frame <= LAST; frame++)
        write_render(frame, 1);
    cli_write_image("keys/0.exr", shot_painting(0, 0));
    double unguided = distance_at_the_end("");
    assert_true(distance_at_the_end("-flow shot") < unguided / 2);
    assert_true(distance_at_the_end("-backflow shot/r%d.exr:Vector") < unguided / 2);
    assert_true(distance_at_the_end("-frames 'shot/:pass 2' -guide shot:Vector.X") < unguided / 2);
    assert_int_equal(cli_count_files("out"), LAST + 1);

    cli_fails("is an input",
              "video -frames 'shot/r%%d.exr:Pass 2' -keys keys -output shot/r%%d.exr");
    cli_fails("r0.exr:Mist: it has no layer or channel 'Mist'.*View.Combined, View.Pass 2",
              VIDEO " -guide shot:Mist -output out");
    shot_write("plain/%d.png", 0, 0, LAST);
    cli_fails("plain:Mist: found no numbered EXR files", VIDEO " -guide plain:Mist -output out");
}

static void a_batch_tells_the_layers_of_a_file_apart(G_GNUC_UNUSED void **state)
{
    write_render(0, 3);
    cli_write_file("jobs",
                   "filter shot/r0.exr:Vector.X -output x.exr\n"
                   "filter shot/r0.exr:Combined.R -output r.pfm\n"
                   "filter x.exr:Y*2 -output twice.pfm\n",
                   -1);
    cli_ok("batch jobs");
    fsy_image red = cli_read_image("r.pfm"), twice = cli_read_image("twice.pfm");
    assert_true(fsy_image_get(&red, 0) == 0.5f && fsy_image_get(&twice, 0) == 6);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cli_test(results_take_the_format_of_their_shot_and_resume),
        cli_test(masters_are_the_frames_and_exports_the_keys),
        cli_test(one_render_gives_frames_guides_and_motion),
        cli_test(a_batch_tells_the_layers_of_a_file_apart),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
