/* video -over, with keys as people save them. */
#include "cli/support/shot.h"
#include "video/retouch/wall.h"

#define OVER "video -over -frames shot"

enum { LAST = 4, RED = 1, BLUE = 2 };

static const wall WALL = {80, 48, {1.5f, 0}, {{20, 16, 24, 12}, {20, 16, 24, 12}}};

static void write_new(const char *path, fsy_image image)
{
    cli_write_image(path, image);
    fsy_image_free(&image);
}

static void write_frames(const wall *shot)
{
    for (int frame = 0; frame <= LAST; frame++)
        write_new(shot_path("shot/%03d.png", frame), wall_picture(shot, frame, 0));
}

static void assert_signed(const wall *shot, const char *pattern, int last, double most_miss)
{
    for (int frame = 0; frame <= last; frame++) {
        fsy_image result = cli_read_image(shot_path(pattern, frame));
        wall_score score = wall_judge(shot, frame, RED, &result);
        if (score.miss > most_miss || score.strays > 0)
            fail_msg("%s misses by %.3f, with %d strays", shot_path(pattern, frame), score.miss,
                     score.strays);
    }
}

static void layers_and_opaque_keys_and_jpegs_all_serve(G_GNUC_UNUSED void **state)
{
    write_frames(&WALL);
    write_new("mixed/0.png", wall_layer(&WALL, 0, RED));
    write_new("mixed/4.png", wall_picture(&WALL, 4, RED));
    cli_ok(OVER " -keys mixed -output a -pass layer layer");
    assert_signed(&WALL, "a/%03d.png", LAST, 0.15);
    assert_int_equal(cli_read_image("a/002.png").channels, 3);
    assert_int_equal(cli_read_image("layer/002.png").channels, 4);
    write_new("0.jpg", wall_picture(&WALL, 0, RED));
    cli_ok(OVER " -keys 0.jpg -output b");
    assert_signed(&WALL, "b/%03d.png", LAST, 0.4);
}

static void deep_footage_with_alpha_keeps_both_under_a_shallow_key(G_GNUC_UNUSED void **state)
{
    wall deep = WALL;
    deep.channels = 4;
    write_new("0.png", wall_picture(&deep, 0, RED));
    deep.depth = FSY_U16;
    write_frames(&deep);
    cli_ok(OVER " -keys 0.png -output out");
    fsy_image result = cli_read_image("out/001.png");
    assert_true(result.channels == 4 && result.depth == FSY_U16);
    assert_signed(&deep, "out/%03d.png", LAST, 0.15);
}

static void a_key_with_no_edit_is_named(G_GNUC_UNUSED void **state)
{
    write_frames(&WALL);
    write_new("same/2.png", wall_picture(&WALL, 2, 0));
    write_new("saved/2.jpg", wall_picture(&WALL, 2, 0));
    write_new("clear/2.png", wall_layer(&WALL, 2, 0));
    const char *folders[] = {"same", "saved", "clear"};
    for (size_t i = 0; i < G_N_ELEMENTS(folders); i++)
        cli_fails("2\\.... has no edit.*frame 2", OVER " -keys %s -output out", folders[i]);
    assert_false(cli_exists("out"));
    write_new("same/0.png", wall_layer(&WALL, 0, RED));
    cli_assert_matches(cli_ok(OVER " -keys same -output out -dry-run").err,
                       "2.png has no edit.*fade");
    cli_assert_matches(cli_ok(OVER " -key 0 shot/004.png -output out -dry-run").err,
                       "004.png differs from frame 0 almost everywhere");
}

static void flags_that_do_not_apply_are_refused(G_GNUC_UNUSED void **state)
{
    write_frames(&WALL);
    cli_fails("-holdout goes with -over",
              "video -frames shot -keys shot -output out -holdout shot");
    cli_fails("leave out -masks", OVER " -keys shot -masks shot -output out");
}

static void flags_for_the_look_of_paint_change_nothing(G_GNUC_UNUSED void **state)
{
    write_frames(&WALL);
    write_new("0.png", wall_layer(&WALL, 0, RED));
    cli_ok(OVER " -keys 0.png -output plain");
    cli_fails("leave out -camera", OVER " -keys 0.png -output out -camera locked");
    cli_assert_matches(cli_ok(OVER " -keys 0.png -output out -uniformity 9 -edge-weight 3").err,
                       "-edge-weight changes nothing");
    for (int frame = 0; frame <= LAST; frame++)
        assert_true(cli_distance(cli_read_image(shot_path("out/%03d.png", frame)),
                                 cli_read_image(shot_path("plain/%03d.png", frame))) == 0);
}

static void a_shot_without_a_key_stays_as_it_is(G_GNUC_UNUSED void **state)
{
    write_frames(&WALL);
    write_new("0.png", wall_layer(&WALL, 0, RED));
    cli_assert_matches(
        cli_ok(OVER " -keys 0.png -cuts 3 -output out -pass layer layer -pass stmap map").err,
        "frames 3.*4 has no key");
    assert_signed(&WALL, "out/%03d.png", 2, 0.15);
    assert_true(cli_distance(cli_read_image("out/003.png"), cli_read_image("shot/003.png")) == 0);
}

static void shards_ranges_and_resuming_give_the_same_bytes(G_GNUC_UNUSED void **state)
{
    write_frames(&WALL);
    write_new("keys/0.png", wall_layer(&WALL, 0, RED));
    write_new("keys/3.png", wall_layer(&WALL, 3, BLUE));
    cli_ok(OVER " -keys keys -output whole -checkpoint 1 -dump dump");
    assert_true(cli_count_files("dump") > 0);
    cli_ok(OVER " -keys keys -output parts -shard 2/2");
    cli_ok(OVER " -keys keys -output parts -range 2");
    cli_assert_matches(cli_ok(OVER " -keys keys -output parts -resume").err,
                       "keeping [2-4] finished");
    shot_assert_same_folders("whole", "parts");
    assert_null(strstr(cli_ok("video -frames shot -keys keys -output parts -resume -dry-run").err,
                       "keeping"));
}

static void grey_film_gains_colour_under_the_edit(G_GNUC_UNUSED void **state)
{
    wall grey = WALL;
    grey.channels = 1;
    write_frames(&grey);
    write_new("0.png", wall_layer(&WALL, 0, RED));
    cli_ok(OVER " -keys 0.png -keep-luma -output out");
    fsy_image result = cli_read_image("out/002.png"), filmed = cli_read_image("shot/002.png");
    assert_int_equal(result.channels, 3);
    size_t on_stripe = 22 * 80 + 28;
    assert_true(fsy_image_get(&result, 3 * on_stripe) >
                fsy_image_get(&result, 3 * on_stripe + 1) + 0.3);
    assert_true(fsy_image_get(&result, 2) == fsy_image_get(&filmed, 0));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cli_test(layers_and_opaque_keys_and_jpegs_all_serve),
        cli_test(deep_footage_with_alpha_keeps_both_under_a_shallow_key),
        cli_test(a_key_with_no_edit_is_named),
        cli_test(flags_that_do_not_apply_are_refused),
        cli_test(flags_for_the_look_of_paint_change_nothing),
        cli_test(a_shot_without_a_key_stays_as_it_is),
        cli_test(shards_ranges_and_resuming_give_the_same_bytes),
        cli_test(grey_film_gains_colour_under_the_edit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
