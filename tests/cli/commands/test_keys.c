/* The keys command, and -match-colours. */
#include "cli/support/shot.h"

#define KEYS "keys -frames shot -cuts 15 -output keys"

static void write_two_shots(void)
{
    shot_write("shot/a_%03d.png", 0, 10, 14);
    shot_write("shot/a_%03d.png", 1, 15, 15);
}

static void keys_are_saved_under_their_numbers_for_video(G_GNUC_UNUSED void **state)
{
    write_two_shots();
    cli_assert_matches(cli_ok(KEYS " -dry-run -json").out, "\"checked\".*\"cuts\":\\[15\\]}");
    assert_false(cli_exists("keys"));
    cli_result run = cli_ok(KEYS " -json");
    cli_assert_matches(run.err, "picked 2 keys: 12,15\n.*on average, about (9\\d|100)% of a frame");
    cli_assert_matches(run.out,
                       "\"keys\":\\[12,15\\],\"shown\":(0.9\\d*|1.0),\"frames\":2,\"kept\":0}");
    assert_int_equal(cli_count_files("keys"), 2);
    assert_true(cli_distance(cli_read_image("keys/00015.png"), shot_frame(1, 15)) == 0);
    cli_ok("video -frames shot -keys keys -output out -dry-run");
    cli_assert_matches(cli_ok("keys -frames shot -range 13-15 -count 9 -output k/%%d.jpg").err,
                       "there are 3 frames\n.*: 13,14,15\n");
    assert_true(cli_exists("k/13.jpg"));
}

static void a_painted_key_is_never_replaced_or_doubled(G_GNUC_UNUSED void **state)
{
    write_two_shots();
    cli_write_file("keys/00012.png", "paint", -1);
    cli_write_file("keys/Painted 15.JPG", "paint", -1);
    cli_assert_matches(cli_ok(KEYS).err, "00012.png exists.*\n.*Painted 15.JPG exists");
    assert_string_equal(cli_read_file("keys/00012.png", NULL), "paint");
    assert_int_equal(cli_count_files("keys"), 2);
    cli_write_file("keys/other 15.png", "paint", -1);
    cli_write_file("keys/another 12.png", "paint", -1);
    cli_fails("both have the number", KEYS);
    assert_int_equal(cli_count_files("keys"), 4);
}

static void bad_requests_for_keys_are_refused(G_GNUC_UNUSED void **state)
{
    write_two_shots();
    cli_fails("give -frames and -output", "keys -frames shot");
    cli_fails("-count: '0'", KEYS " -count 0");
    cli_fails("cannot be a movie", "keys -frames shot -output keys.mp4");
    cli_fails("shot/ is a folder of inputs", "keys -frames shot -output shot/");
    cli_fails("frame 16 is missing", KEYS " -range 12-16");
    assert_false(cli_exists("keys"));
}

static void write_lifted_key(int frame, float lift)
{
    fsy_image key = shot_painting(0, frame);
    for (size_t i = 0; i < io_sample_count(&key); i++)
        fsy_image_set(&key, i, 0.2f + 0.6f * fsy_image_get(&key, i) + (i % 3 ? 0 : lift));
    cli_write_image(shot_path("keys/%d.png", frame), key);
}

static void matched_keys_are_the_same_for_any_range_or_shard(G_GNUC_UNUSED void **state)
{
#define MATCHED "video -frames shot -keys keys -match-colours"
    shot_write("shot/%d.png", 0, 0, 4);
    write_lifted_key(0, 0);
    fsy_image common = cli_read_image("keys/0.png");
    write_lifted_key(0, 0.1f);
    write_lifted_key(2, 0);
    write_lifted_key(4, -0.1f);
    cli_fails("could not tell the edit", MATCHED " -over -output whole");
    cli_ok(MATCHED " -output whole");
    assert_true(cli_distance(cli_read_image("keys/0.png"), common) > 8);
    assert_true(cli_distance(cli_read_image("whole/0.png"), common) < 1);
    cli_ok(MATCHED " -output parts -range 0-1");
    cli_ok(MATCHED " -output parts -range 2-4 -shard 1/2");
    cli_ok(MATCHED " -output parts -range 2-4 -shard 2/2");
    shot_assert_same_folders("whole", "parts");

    /* Frame 0 is made from key 0 alone, whose grade depends on key 4. */
    cli_assert_matches(cli_ok(MATCHED " -output whole -resume -dry-run -json").out, "\"kept\":5");
    cli_assert_matches(
        cli_ok("video -frames shot -keys keys -output whole -resume -dry-run -json").out,
        "\"kept\":0");
    write_lifted_key(4, 0.1f);
    cli_assert_matches(cli_ok(MATCHED " -output whole -resume -dry-run -json").out, "\"kept\":0");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cli_test(keys_are_saved_under_their_numbers_for_video),
        cli_test(a_painted_key_is_never_replaced_or_doubled),
        cli_test(bad_requests_for_keys_are_refused),
        cli_test(matched_keys_are_the_same_for_any_range_or_shard),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
