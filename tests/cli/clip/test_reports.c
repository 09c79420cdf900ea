/* What users of other tools report. The reports on memory and on parallel runs are tested in
 * tests/system/test_video_runs.py. */
#include "cli/support/shot.h"
#include "io/image/channels.h"

#include <string.h>

#define VIDEO "video -frames shot -keys keys -output out"
#define RED 0xff0000
#define BLUE 0x0000ff

static void assert_is(const char *path, fsy_image expected)
{
    fsy_image found = cli_read_image(path);
    assert_int_equal(found.depth, expected.depth);
    assert_true(cli_distance(found, expected) == 0);
}

static fsy_image converted(fsy_image image, int channels, fsy_depth depth)
{
    g_auto(fsy_image) made = {0};
    assert_true(io_convert(&image, channels, depth, &made, NULL));
    fsy_image kept = cli_image(image.width, image.height, channels, depth);
    memcpy(kept.pixels, made.pixels, fsy_image_bytes(&kept));
    return kept;
}

static float sample(fsy_image image, int x, int y, int channel)
{
    return fsy_image_get(&image,
                         (size_t)(y * image.width + x) * (size_t)image.channels + (size_t)channel);
}

static void a_key_of_another_size_is_resized_with_a_note(G_GNUC_UNUSED void **state)
{
    shot_write("shot/%03d.png", 0, 0, 2);
    cli_write_image("keys/0.png", shot_painting_scaled(0, 0, 2.0 / 3));
    cli_assert_matches(cli_ok(VIDEO).err,
                       "keys/0.png is 32x21, but shot/000.png is 48x32: resized");
    shot_assert_painted("out", 2);
}

static void a_key_with_rounded_sides_is_resized(G_GNUC_UNUSED void **state)
{
    cli_write_image("shot/0.png", cli_noise(240, 135, 3, FSY_U8, 1));
    cli_write_image("keys/0.png", cli_noise(240, 128, 3, FSY_U8, 2));
    cli_assert_matches(cli_ok(VIDEO).err, "that stretches it by 5%");
    assert_int_equal(cli_read_image("out/0.png").height, 135);
    cli_write_image("keys/0.png", cli_noise(240, 126, 3, FSY_U8, 2));
    cli_fails("the aspect differs", VIDEO);
}

static void a_key_of_another_aspect_is_refused(G_GNUC_UNUSED void **state)
{
    shot_write("shot/%03d.png", 0, 0, 2);
    cli_write_image("keys/0.png", cli_noise(48, 36, 3, FSY_U8, 1));
    cli_fails("keys/0.png is 48x36, but shot/000.png is 48x32: the aspect differs", VIDEO);
    assert_false(cli_exists("out"));
}

static void keys_pair_with_frames_by_number(G_GNUC_UNUSED void **state)
{
    shot_write("shot/take2_%04d.png", 0, 8, 11);
    cli_write_image("keys/Painted 9.JPG", shot_painting(0, 9));
    cli_ok(VIDEO);
    assert_int_equal(cli_count_files("out"), 4);
    assert_is("out/take2_0009.png", cli_read_image("keys/Painted 9.JPG"));
    assert_true(cli_distance(cli_read_image("out/take2_0011.png"), shot_painting(0, 11)) < 6);
}

static void one_key_anywhere_paints_all_frames(G_GNUC_UNUSED void **state)
{
    shot_write("shot/%03d.png", 0, 0, 4);
    for (int key = 0; key <= 4; key += 2) {
        cli_write_image("painted.png", shot_painting(0, key));
        cli_ok("video -frames shot -key %d painted.png -output out%d", key, key);
        shot_assert_painted(shot_path("out%d", key), 4);
    }
}

static void adjacent_keys_are_all_used_and_exact(G_GNUC_UNUSED void **state)
{
    shot_write("shot/%03d.png", 0, 0, 6);
    const int keys[] = {1, 2, 5};
    for (int i = 0; i < 3; i++)
        cli_write_image(shot_path("keys/%d.png", keys[i]),
                        cli_noise(SHOT_WIDTH, SHOT_HEIGHT, 3, FSY_U8, (uint32_t)i));
    cli_ok(VIDEO);
    assert_int_equal(cli_count_files("out"), 7);
    for (int i = 0; i < 3; i++)
        assert_is(shot_path("out/%03d.png", keys[i]),
                  cli_read_image(shot_path("keys/%d.png", keys[i])));
}

static void three_hundred_keys_on_every_frame_are_all_used(G_GNUC_UNUSED void **state)
{
    shot_write("shot/%03d.png", 0, 0, 299);
    for (int key = 0; key < 300; key++)
        cli_write_image(shot_path("keys/%d.png", key), shot_flat(RED + (uint32_t)key));
    cli_ok(VIDEO);
    assert_int_equal(cli_count_files("out"), 300);
    for (int key = 0; key < 300; key++)
        assert_is(shot_path("out/%03d.png", key), shot_flat(RED + (uint32_t)key));
}

static void two_keys_blend_from_one_to_the_other(G_GNUC_UNUSED void **state)
{
    shot_write("shot/%03d.png", 0, 0, 4);
    cli_write_image("keys/0.png", shot_flat(RED));
    cli_write_image("keys/4.png", shot_flat(BLUE));
    cli_ok(VIDEO);
    double before = -1;
    for (int frame = 0; frame <= 4; frame++) {
        double from_red =
            cli_distance(cli_read_image(shot_path("out/%03d.png", frame)), shot_flat(RED));
        assert_true(from_red > before);
        before = from_red;
    }
    assert_is("out/004.png", shot_flat(BLUE));
}

static void write_two_shots(void)
{
    shot_write("shot/%03d.png", 0, 0, 2);
    shot_write("shot/%03d.png", 1, 3, 5);
    cli_write_image("keys/0.png", shot_flat(RED));
}

static void nothing_crosses_a_cut(G_GNUC_UNUSED void **state)
{
    write_two_shots();
    cli_write_image("keys/5.png", shot_flat(BLUE));
    cli_assert_matches(cli_ok(VIDEO).err, "found 1 cut; new shots start at 3");
    for (int frame = 0; frame <= 5; frame++)
        assert_is(shot_path("out/%03d.png", frame), shot_flat(frame < 3 ? RED : BLUE));
}

static void a_flash_is_no_cut_and_a_dissolve_is_named(G_GNUC_UNUSED void **state)
{
    shot_write("shot/%03d.png", 0, 0, 5);
    cli_write_image("shot/002.png", shot_flat(0xffffff));
    cli_write_image("keys/0.png", shot_painting(0, 0));
    cli_assert_matches(cli_ok(VIDEO " -dry-run").out, "frames 0-5: from key 0");

    for (int frame = 0; frame <= 9; frame++) {
        fsy_image mixed = shot_frame(0, 0), next = shot_frame(1, 0);
        float share = (float)CLAMP(frame - 1, 0, 7) / 7;
        for (size_t i = 0; i < io_sample_count(&mixed); i++)
            fsy_image_set(&mixed, i,
                          (1 - share) * fsy_image_get(&mixed, i) + share * fsy_image_get(&next, i));
        cli_write_image(shot_path("shot/%03d.png", frame), mixed);
    }
    cli_assert_matches(cli_ok(VIDEO " -dry-run").err,
                       "dissolve or fade at about frames 2-7.*auto,5");
    cli_write_image("keys/9.png", shot_painting(1, 0));
    assert_null(strstr(cli_ok(VIDEO " -dry-run -cuts auto,5").err, "dissolve"));
}

static void a_shot_without_a_key_is_named(G_GNUC_UNUSED void **state)
{
    write_two_shots();
    cli_fails("no key in 1 shot: frames 3-5", VIDEO);
    assert_false(cli_exists("out"));
    cli_assert_matches(cli_ok(VIDEO " -dry-run -range 0-2").out, "frames 0-2: from key 0");
}

static void cuts_can_be_overridden(G_GNUC_UNUSED void **state)
{
    write_two_shots();
    cli_assert_matches(cli_ok(VIDEO " -dry-run -cuts none").out, "frames 0-5: from key 0");
    cli_assert_matches(cli_ok(VIDEO " -dry-run -cut-threshold 1").out, "frames 0-5: from key 0");
    cli_fails("1 shot: frames 2-5", VIDEO " -cuts 2");
    cli_fails("2 shots: frame 2, frames 3-5", VIDEO " -cuts auto,2");
    cli_fails("-cuts: there is no frame 9", VIDEO " -cuts 9");
    cli_fails("'x' is not auto, none or a frame", VIDEO " -cuts 2,x");
}

static fsy_image left_part(int edge)
{
    fsy_image mask = cli_image(SHOT_WIDTH, SHOT_HEIGHT, 1, FSY_U8);
    for (size_t i = 0; i < io_sample_count(&mask); i++)
        fsy_image_set(&mask, i, (int)(i % SHOT_WIDTH) < edge ? 1 : 0);
    return mask;
}

/* The frames show nothing, so only the moving edge in `folder` can move the key's edge. */
static void write_moving_edge(const char *pattern)
{
    for (int frame = 0; frame <= 2; frame++) {
        cli_write_image(shot_path("shot/%03d.png", frame), shot_flat(0x808080));
        cli_write_image(shot_path(pattern, frame), left_part(20 + 4 * frame));
    }
    cli_write_image("keys/0.png", left_part(20));
}

static void masks_steer_the_result(G_GNUC_UNUSED void **state)
{
    write_moving_edge("masks/m%d.png");
    cli_ok(VIDEO " -masks masks");
    assert_true(cli_distance(cli_read_image("out/002.png"), left_part(28)) < 8);
    cli_ok(VIDEO " -masks masks -mask-weight 0");
    assert_true(cli_distance(cli_read_image("out/002.png"), left_part(28)) > 24);
}

static void extra_guides_steer_the_result(G_GNUC_UNUSED void **state)
{
    write_moving_edge("passes/m%d.png");
    cli_write_image("passes/m1.png", converted(left_part(24), 3, FSY_U16));
    cli_ok(VIDEO " -guide passes -weight 8");
    assert_true(cli_distance(cli_read_image("out/002.png"), left_part(28)) < 8);
    cli_ok(VIDEO " -guide passes -weight 0");
    assert_true(cli_distance(cli_read_image("out/002.png"), left_part(28)) > 24);
}

static void blank_masks_work_and_can_cut_out(G_GNUC_UNUSED void **state)
{
    shot_write("shot/%03d.png", 0, 0, 2);
    cli_write_image("keys/0.png", shot_painting(0, 0));
    for (int frame = 0; frame <= 2; frame++)
        cli_write_image(shot_path("masks/%d.png", frame), left_part(0));
    cli_assert_matches(cli_ok(VIDEO " -masks masks").err, "no mask has any white");
    shot_assert_painted("out", 2);

    cli_write_image("masks/2.png", left_part(10));
    assert_null(strstr(cli_ok(VIDEO " -masks masks -cutout").err, "no mask"));
    fsy_image result = cli_read_image("out/002.png");
    assert_int_equal(result.channels, 4);
    assert_true(sample(result, 9, 5, 3) == 1 && sample(result, 10, 5, 3) == 0);
    for (int channel = 0; channel < 3; channel++)
        assert_true(sample(result, 9, 5, channel) > 0 && sample(result, 10, 5, channel) == 0);
}

static void a_key_without_paint_is_named(G_GNUC_UNUSED void **state)
{
    shot_write("shot/%03d.png", 0, 0, 3);
    cli_write_image("keys/0.png", shot_painting(0, 0));
    assert_null(strstr(cli_ok(VIDEO " -dry-run").err, "0.png"));
    cli_write_image("keys/2.jpg", shot_frame(0, 2));
    cli_write_image("keys/3.png", shot_flat(0));
    cli_assert_matches(cli_ok(VIDEO " -dry-run").err,
                       "2.jpg looks just like frame 2.*\\s.*3.png is blank");
}

static void what_is_transparent_stays_so(G_GNUC_UNUSED void **state)
{
    shot_write("shot/%03d.png", 0, 0, 3);
    fsy_image key = converted(shot_painting(0, 0), 4, FSY_U8), alpha = left_part(24);
    for (size_t i = 0; i < io_sample_count(&alpha); i++)
        fsy_image_set(&key, 4 * i + 3, fsy_image_get(&alpha, i));
    cli_write_image("keys/0.png", key);
    cli_ok(VIDEO);
    assert_is("out/000.png", key);
    fsy_image last = cli_read_image("out/003.png");
    for (int y = 0; y < SHOT_HEIGHT; y++)
        assert_true(sample(last, 17, y, 3) == 1 && sample(last, 24, y, 3) == 0);
}

static void deep_keys_give_deep_results_beside_plain_ones(G_GNUC_UNUSED void **state)
{
    for (int frame = 0; frame <= 3; frame++)
        cli_write_image(shot_path("shot/%03d.png", frame),
                        converted(shot_frame(0, frame), 3, FSY_U16));
    fsy_image deep = converted(shot_flat(RED), 3, FSY_U16);
    for (size_t i = 0; i < io_sample_count(&deep); i++)
        ((uint16_t *)deep.pixels)[i] = (uint16_t)(1000 + i % 3);
    cli_write_image("keys/0.png", left_part(20));
    cli_write_image("keys/1.png", deep);
    cli_ok(VIDEO);
    assert_is("out/000.png", converted(left_part(20), 3, FSY_U16));
    assert_is("out/001.png", deep);
    assert_is("out/003.png", deep);
}

static void a_missing_or_broken_driver_is_an_error(G_GNUC_UNUSED void **state)
{
    shot_write("shot/%03d.png", 0, 0, 1);
    cli_write_image("keys/0.png", shot_painting(0, 0));
    cli_fails("(?i)install",
              "DISPLAY= __EGL_VENDOR_LIBRARY_FILENAMES=none.json " VIDEO " -context egl");
    cli_fails("3\\.3", "MESA_GL_VERSION_OVERRIDE=2.1 " VIDEO " -context egl -backend cpu");
    assert_false(cli_exists("out"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cli_test(a_key_of_another_size_is_resized_with_a_note),
        cli_test(a_key_with_rounded_sides_is_resized),
        cli_test(a_key_of_another_aspect_is_refused),
        cli_test(keys_pair_with_frames_by_number),
        cli_test(one_key_anywhere_paints_all_frames),
        cli_test(adjacent_keys_are_all_used_and_exact),
        cli_test(three_hundred_keys_on_every_frame_are_all_used),
        cli_test(two_keys_blend_from_one_to_the_other),
        cli_test(nothing_crosses_a_cut),
        cli_test(a_flash_is_no_cut_and_a_dissolve_is_named),
        cli_test(a_shot_without_a_key_is_named),
        cli_test(cuts_can_be_overridden),
        cli_test(masks_steer_the_result),
        cli_test(extra_guides_steer_the_result),
        cli_test(blank_masks_work_and_can_cut_out),
        cli_test(a_key_without_paint_is_named),
        cli_test(what_is_transparent_stays_so),
        cli_test(deep_keys_give_deep_results_beside_plain_ones),
        cli_test(a_missing_or_broken_driver_is_an_error),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
