#include "cli/support/scene.h"
#include "io/image/channels.h"
#include "io/image/formats/flo.h"

#include <stdlib.h>
#include <string.h>

#define MARGIN 3
#define BORDER 4 /* pixels that a patch clamped at the edge votes on; it has no exact match */

/* The target is the middle of the source, so the answer is the middle of the style. */
#define CROP_JOB "-guide source.png crop.png -weight 100 -uniformity 0"

static void write_crop_scene(void)
{
    write_noise_scene();
    /* Ramps in red and green lead the search to the match, and noise in blue makes it exact. */
    fsy_image source = cli_read_image("source.png");
    for (size_t i = 0; i < SCENE_SIDE * SCENE_SIDE; i++) {
        div_t place = div((int)i, SCENE_SIDE);
        fsy_image_set(&source, 3 * i, (float)place.rem / SCENE_SIDE);
        fsy_image_set(&source, 3 * i + 1, (float)place.quot / SCENE_SIDE);
    }
    cli_write_image("source.png", source);
    cli_write_image("crop.png", cropped(source, MARGIN));
}

static void assert_is_middle_of(const char *path, fsy_image style)
{
    fsy_image result = cropped(cli_read_image(path), BORDER);
    fsy_image expected = cropped(style, MARGIN + BORDER);
    assert_int_equal(result.depth, style.depth);
    assert_true(cli_distance(result, expected) < (style.depth == FSY_F32 ? 1e-4 : 1e-9));
}

static void a_known_answer_comes_with_its_field_and_error(G_GNUC_UNUSED void **state)
{
    write_crop_scene();
    cli_result run = cli_ok("-style style.png " CROP_JOB " -field f.flo -error e.pfm");
    assert_string_equal(run.out, "");
    assert_string_equal(run.err, "");
    assert_is_middle_of("output.png", cli_read_image("style.png"));
    g_auto(fsy_image) field;
    assert_true(io_read_motion("f.flo", 1, &field, NULL));
    fsy_image errors = cli_read_image("e.pfm");
    assert_int_equal(errors.channels, 1);
    size_t middle = (size_t)field.width * (size_t)(field.height / 2) + (size_t)field.width / 2;
    assert_float_equal(fsy_image_get(&field, 2 * middle), MARGIN, 0);
    assert_float_equal(fsy_image_get(&field, 2 * middle + 1), MARGIN, 0);
    assert_float_equal(fsy_image_get(&errors, middle), 0, 1e-3);
    assert_true(fsy_image_get(&errors, 0) > 1000); /* the corner's patch is clamped */
}

static void depth_and_alpha_are_kept(G_GNUC_UNUSED void **state)
{
    write_crop_scene();
    fsy_image deep = cli_noise(SCENE_SIDE, SCENE_SIDE, 4, FSY_U16, 4);
    fsy_image bright = cli_noise(SCENE_SIDE, SCENE_SIDE, 3, FSY_F32, 5);
    fsy_image_set(&bright, 3 * (SCENE_SIDE * 10 + 10), 1.5f);
    cli_write_image("deep.png", deep);
    cli_write_image("bright.pfm", bright);
    cli_write_file("jobs",
                   "-style deep.png " CROP_JOB " -output a.png\n"
                   "-style bright.pfm " CROP_JOB " -output b.pfm\n"
                   "-style deep.png " CROP_JOB " -output c.jpg\n",
                   -1);
    cli_assert_matches(cli_ok("batch jobs").err,
                       "^[^\n]*c.jpg: JPEG cannot keep the result's alpha and 16-bit depth\n");
    assert_is_middle_of("a.png", deep);
    assert_is_middle_of("b.pfm", bright);
    assert_int_equal(cli_read_image("c.jpg").channels, 3);
}

/* Runs each line of flags after `job`, into 0.png, 1.png and so on. */
static void run_variants(const char *job, const char *const *variants, size_t count)
{
    g_autoptr(GString) lines = g_string_new(NULL);
    for (size_t i = 0; i < count; i++)
        g_string_append_printf(lines, "%s %s -output %zu.png\n", job, variants[i], i);
    cli_write_file("jobs", lines->str, -1);
    cli_ok("batch jobs");
}

static bool same_as_first(size_t index)
{
    g_autofree char *name = g_strdup_printf("%zu.png", index);
    return cli_same_files("0.png", name);
}

static void every_setting_changes_the_result(G_GNUC_UNUSED void **state)
{
    const char *const variants[] = {
        "",
        "-seed 1",
        "-uniformity 90000",
        "-patchsize 3",
        "-searchvoteiters 0",
        "-patchmatchiters 0",
        "-stopthreshold 255",
        "-extrapass3x3",
        "-vote weighted",
        "-preset fast",
        "-preset best",
        "-weight 9",
        "-modulation target.png",
        "-style style.png -weight 9",
        "-pyramidlevels 1",
        "-tile",
        "-rotations 2",
        "-mirror",
    };
    write_noise_scene();
    cli_write_image("style.png", cli_noise(26, 26, 3, FSY_U8, 1));
    cli_write_image("source.png", cli_noise(26, 26, 3, FSY_U8, 2));
    cli_write_image("target.png", cli_noise(29, 25, 3, FSY_U8, 3));
    run_variants(SCENE_JOB, variants, G_N_ELEMENTS(variants));
    for (size_t i = 1; i < G_N_ELEMENTS(variants); i++) {
        if (same_as_first(i))
            fail_msg("%s changes nothing", variants[i]);
    }
}

static void defaults_and_spellings_change_nothing(G_GNUC_UNUSED void **state)
{
    const char *const variants[] = {
        "-guide source.png target.png",
        "-guide source.png target.png -weight 7 --weight=5e-1",
        "--guide source.png target.png -style style.png -weight 1",
        "-style style.png -weight 3 -style style.png -guide source.png target.png",
        "-guide source.png target.png -uniformity 3500 -patchsize 5 -searchvoteiters 6",
        "-guide source.png target.png -patchmatchiters 4 -stopthreshold 5 -pyramidlevels 99",
        "-guide source.png target.png -vote PLAIN -preset default -seed 0",
        "-guide opaque.png target.ppm",
    };
    write_noise_scene();
    fsy_image source = cli_read_image("source.png");
    g_auto(fsy_image) opaque;
    assert_true(io_convert(&source, 4, FSY_U8, &opaque, NULL));
    cli_write_image("opaque.png", opaque);
    cli_write_image("target.ppm", cli_read_image("target.png"));
    run_variants(SCENE_JOB, variants, G_N_ELEMENTS(variants));
    for (size_t i = 1; i < G_N_ELEMENTS(variants); i++) {
        if (!same_as_first(i))
            fail_msg("%s changes the result", variants[i]);
    }
}

static void grey_in_a_colour_file_counts_as_grey(G_GNUC_UNUSED void **state)
{
    write_noise_scene();
    fsy_image grey = cli_noise(SCENE_SIDE, SCENE_SIDE, 1, FSY_U8, 1);
    cli_write_image("grey.ppm", grey);
    cli_write_image("grey.pgm", grey);
    const char *const variants[] = {"-style grey.pgm -guide grey.pgm target.png",
                                    "-style grey.ppm -guide grey.ppm target.png"};
    run_variants("", variants, G_N_ELEMENTS(variants));
    assert_true(same_as_first(1));
    assert_int_equal(cli_read_image("1.png").channels, 1);
}

/* White in the columns from `first` on. */
static void write_mask(const char *path, int width, int height, int first)
{
    fsy_image mask = cli_image(width, height, 1, FSY_U8);
    for (int y = 0; y < height; y++)
        memset(io_row(&mask, y) + first, UINT8_MAX, (size_t)(width - first));
    cli_write_image(path, mask);
}

static void masks_keep_pixels_and_bar_patches(G_GNUC_UNUSED void **state)
{
    const int kept = 9, usable = 12, radius = 2;
    write_noise_scene();
    fsy_image initial = cli_noise(17, 13, 2, FSY_U16, 7);
    cli_write_image("init.png", initial);
    write_mask("wanted.png", 17, 13, kept);
    write_mask("barred.png", SCENE_SIDE, SCENE_SIDE, usable);
    cli_ok("-style style.png -source-mask barred.png -init init.png -target-mask wanted.png "
           "-field f.flo");
    fsy_image result = cli_read_image("output.png");
    assert_int_equal(result.channels, 4);
    assert_int_equal(result.depth, FSY_U16);
    g_auto(fsy_image) field;
    assert_true(io_read_motion("f.flo", 1, &field, NULL));
    for (size_t i = 0; i < (size_t)17 * 13; i++) {
        int x = (int)(i % 17);
        float offset = fsy_image_get(&field, 2 * i);
        if (x >= kept) {
            assert_in_range(x + (int)offset, radius, usable - 1 - radius);
            continue;
        }
        assert_true(offset > IO_FLO_UNKNOWN);
        for (size_t c = 0; c < 4; c++)
            assert_true(fsy_image_get(&result, 4 * i + c) ==
                        fsy_image_get(&initial, 2 * i + c / 3));
    }
}

static void tiny_images_work_or_are_refused(G_GNUC_UNUSED void **state)
{
    write_noise_scene();
    cli_write_image("dot.png", cli_noise(1, 1, 3, FSY_U8, 1));
    cli_write_image("patch.png", cli_noise(5, 5, 3, FSY_U8, 1));
    cli_ok("-style patch.png -guide patch.png dot.png");
    assert_int_equal(cli_read_image("output.png").width, 1);
    cli_fails("dot.png.*1x1.*patch", "-style dot.png -guide dot.png target.png");
}

static void the_profile_has_passes_and_every_phase(G_GNUC_UNUSED void **state)
{
    write_noise_scene();
    const char *report = cli_ok(SCENE_JOB " -profile").err;
    const char *const rows[] = {"vote",   "decode",    "context", "compile",
                                "upload", "read-back", "encode"};
    for (size_t i = 0; i < G_N_ELEMENTS(rows); i++) {
        g_autofree char *pattern = g_strdup_printf("\n  %s +[1-9]\\d* +\\d+\\.\\d\\d", rows[i]);
        cli_assert_matches(report, pattern);
    }
}

static void a_missing_backend_gives_a_note_unless_quiet(G_GNUC_UNUSED void **state)
{
    write_noise_scene();
    const char *report = cli_ok(SCENE_JOB " -backend cuda -profile").err;
    bool on_software = strstr(report, "llvmpipe") != NULL;
    assert_int_equal(strstr(report, "-backend cuda: no GPU") != NULL, on_software);
    assert_string_equal(cli_ok(SCENE_JOB " -backend cuda -quiet").err, "");
}

static void help_and_version_go_to_standard_output(G_GNUC_UNUSED void **state)
{
    assert_string_equal(cli_ok("--version").out, "fragsynth " FSY_VERSION "\n");
    const char *help = cli_ok("-help").out;
    cli_assert_matches(help, "(?s)^Usage: fragsynth -style.*  batch  .*  -guide SOURCE TARGET");
    assert_false(g_regex_match_simple("[^\n]{81}| \n", help, 0, 0));
    assert_string_equal(cli_ok("-h").out, help);
    assert_string_equal(cli_ok("help").out, help);
    assert_string_equal(cli_fails("^$", " ").out, help);
    assert_string_equal(cli_ok("help batch").out, cli_ok("batch --help").out);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cli_test(a_known_answer_comes_with_its_field_and_error),
        cli_test(depth_and_alpha_are_kept),
        cli_test(every_setting_changes_the_result),
        cli_test(defaults_and_spellings_change_nothing),
        cli_test(grey_in_a_colour_file_counts_as_grey),
        cli_test(masks_keep_pixels_and_bar_patches),
        cli_test(tiny_images_work_or_are_refused),
        cli_test(the_profile_has_passes_and_every_phase),
        cli_test(a_missing_backend_gives_a_note_unless_quiet),
        cli_test(help_and_version_go_to_standard_output),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
