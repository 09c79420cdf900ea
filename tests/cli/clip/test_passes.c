/* -pass, and the frame that most needs a key. */
#include "cli/support/shot.h"

#include <math.h>
#include <string.h>

#define VIDEO "video -frames shot -keys keys"
#define ALL_INTO(folder)                                                                           \
    VIDEO " -output " folder "/out -pass error " folder "/error -pass trust " folder               \
          "/trust -pass stmap " folder "/st/map_%%d.png"
enum { LAST = 6, MIDDLE = SHOT_HEIGHT / 2 * SHOT_WIDTH + SHOT_WIDTH / 2 };

static void write_shot(void)
{
    shot_write("shot/%d.png", 0, 0, LAST);
    cli_write_image("keys/0.png", shot_painting(0, 0));
}

static double mean_of(const char *path)
{
    fsy_image image = cli_read_image(path);
    assert_int_equal(image.channels, 1);
    return cli_distance(image, cli_image(SHOT_WIDTH, SHOT_HEIGHT, 1, FSY_U8));
}

/* As a compositor would, to the nearest pixel. */
static fsy_image look_up(fsy_image key, fsy_image map)
{
    fsy_image result = cli_image(SHOT_WIDTH, SHOT_HEIGHT, 3, FSY_U8);
    for (size_t i = 0; i < (size_t)SHOT_WIDTH * SHOT_HEIGHT; i++) {
        int x = CLAMP((int)(fsy_image_get(&map, 3 * i) * SHOT_WIDTH), 0, SHOT_WIDTH - 1);
        int up = CLAMP((int)(fsy_image_get(&map, 3 * i + 1) * SHOT_HEIGHT), 0, SHOT_HEIGHT - 1);
        memcpy((uint8_t *)result.pixels + 3 * i, io_row(&key, SHOT_HEIGHT - 1 - up) + 3 * (size_t)x,
               3);
    }
    return result;
}

static void an_stmap_moves_the_key_into_place(G_GNUC_UNUSED void **state)
{
    write_shot();
    cli_ok(VIDEO " -output out -range 0-3 -pass STMAP st");
    cli_ok(VIDEO " -output out -range 0 -pass stmap st/%%d.pfm");
    const char *const at_key[] = {"st/0.png", "st/0.pfm"};
    for (int i = 0; i < 2; i++) {
        fsy_image map = cli_read_image(at_key[i]);
        assert_int_equal(map.depth, i ? FSY_F32 : FSY_U16);
        assert_true(fabs(fsy_image_get(&map, 0) - 0.5 / SHOT_WIDTH) < 1e-5);
        assert_true(fabs(fsy_image_get(&map, 1) - (1 - 0.5 / SHOT_HEIGHT)) < 1e-5);
    }
    fsy_image map = cli_read_image("st/3.png"), key = shot_painting(0, 0);
    double travel = fsy_image_get(&map, (size_t)3 * MIDDLE) * SHOT_WIDTH - (SHOT_WIDTH + 1) / 2.0;
    assert_true(fabs(fabs(travel) - 3) < 0.25);
    fsy_image result = cli_read_image("out/3.png");
    assert_true(cli_distance(look_up(key, map), result) < cli_distance(key, result) / 4);
}

static void passes_change_no_result_and_are_the_same_in_parts(G_GNUC_UNUSED void **state)
{
    write_shot();
    cli_write_image("keys/3.png", shot_painting(0, 3));
    cli_ok(VIDEO " -output plain");
    cli_ok(ALL_INTO("whole"));
    shot_assert_same_folders("plain", "whole/out");
    assert_true(mean_of("whole/error/3.png") == 0 && mean_of("whole/trust/3.png") == 255);
    assert_true(mean_of("whole/error/6.png") > 0);
    assert_true(mean_of("whole/trust/6.png") < 255 && mean_of("whole/trust/6.png") > 200);

    cli_ok(ALL_INTO("parts") " -shard 2/2");
    cli_ok(ALL_INTO("parts") " -range 2");
    cli_assert_matches(cli_ok(ALL_INTO("parts") " -resume").err, "keeping 5 finished");
    cli_write_file("parts/trust/5.png", "cut off", -1);
    assert_int_equal(rename("parts/trust/0.png", "parts/error/0.png"), 0);
    cli_assert_matches(cli_ok(ALL_INTO("parts") " -resume").err, "keeping 5 finished");
    shot_assert_same_folders("whole/error", "parts/error");
    shot_assert_same_folders("whole/trust", "parts/trust");
    shot_assert_same_folders("whole/st", "parts/st");
    cli_assert_matches(cli_ok(VIDEO " -output parts/out -resume").err, "keeping 7 finished");
}

static void a_layer_is_the_edit_alone(G_GNUC_UNUSED void **state)
{
    shot_write("shot/%d.png", 0, 0, 2);
    fsy_image key = cli_image(SHOT_WIDTH, SHOT_HEIGHT, 4, FSY_U8);
    for (int y = 10; y < 22; y++)
        memset(io_row(&key, y) + (size_t)4 * 16, UINT8_MAX, (size_t)4 * 16);
    cli_write_image("keys/0.png", key);
    cli_ok(VIDEO " -over -output out -pass layer layer");
    for (int frame = 0; frame <= 2; frame++) {
        fsy_image layer = cli_read_image(shot_path("layer/%d.png", frame));
        assert_int_equal(layer.channels, 4);
        assert_true(fsy_image_get(&layer, 3) == 0);
        assert_true(fsy_image_get(&layer, (size_t)4 * MIDDLE + 3) > 0.9);
    }
}

static void a_pass_that_would_be_lost_is_refused(G_GNUC_UNUSED void **state)
{
    write_shot();
    const char *const cases[][2] = {
        {"depth d", "'depth' is not one of error"},
        {"error a -pass error b", "error is given twice"},
        {"stmap st/%d.jpg", "16 bits or floats, which JPEG lacks"},
        {"stmap st/%d.pgm", "needs colour"},
        {"layer l/%d.ppm -over", "needs alpha"},
        {"matte m", "matte pass needs"},
        {"trust t.mp4", "cannot be a movie"},
        {"trust t/%d.flo", "cannot write .flo"},
        {"trust t.png", "one file cannot hold"},
        {"trust out", "would be written twice"},
        {"trust t -pass error t/", "would be written twice"},
        {"trust keys", "keys is a folder of inputs"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++)
        cli_fails(cases[i][1], VIDEO " -output out -pass %s", cases[i][0]);
    assert_int_equal(cli_count_files("."), 2);
}

static void the_frame_that_most_needs_a_key_is_named(G_GNUC_UNUSED void **state)
{
    write_shot();
    fsy_image frame = shot_frame(0, 4), stranger = cli_noise(SHOT_WIDTH, SHOT_HEIGHT, 3, FSY_U8, 1);
    memcpy(frame.pixels, stranger.pixels, fsy_image_bytes(&frame) / 2);
    cli_write_image("shot/4.png", frame);
    cli_result run = cli_ok(VIDEO " -output out -cuts none -json");
    cli_assert_matches(run.err,
                       "out: look at frame 4, where [3-7]\\d% of the paint .* a key there\n$");
    cli_assert_matches(run.out, "\"needs_key\":4,\"unexplained\":0.[3-7]");
    assert_null(strstr(cli_ok(VIDEO " -output out -range 0 -json").out, "needs_key"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cli_test(an_stmap_moves_the_key_into_place),
        cli_test(passes_change_no_result_and_are_the_same_in_parts),
        cli_test(a_layer_is_the_edit_alone),
        cli_test(a_pass_that_would_be_lost_is_refused),
        cli_test(the_frame_that_most_needs_a_key_is_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
