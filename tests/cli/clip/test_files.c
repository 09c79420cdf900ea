/* Messy folders, bad input, ranges and imported motion. */
#include "cli/support/shot.h"
#include "fragsynth/video.h"
#include "io/image/formats/flo.h"

#include <glib/gstdio.h>
#include <math.h>
#include <unistd.h>

#define VIDEO "video -frames shot -keys keys -output out"

static void write_clip(int last)
{
    shot_write("shot/%03d.png", 0, 0, last);
    cli_write_image("keys/0.png", shot_painting(0, 0));
}

static void assert_refused(const char *pattern, const char *arguments)
{
    cli_fails(pattern, "%s", arguments);
    assert_false(cli_exists("out"));
}

static void stray_files_and_patterns_change_nothing(G_GNUC_UNUSED void **state)
{
    write_clip(2);
    cli_ok("video -frames shot -keys keys -output clean");
    const char *strays[] = {"shot/Thumbs.db",  "shot/._001.png",   "shot/notes 2.txt",
                            "shot/7.png/file", "shot/001.png.bak", "keys/0.psd",
                            "keys/0.png~",     "keys/2.xcf"};
    for (size_t i = 0; i < G_N_ELEMENTS(strays); i++)
        cli_write_file(strays[i], "junk", -1);
    cli_write_image("keys/palette.png", shot_flat(0));
    const char *notes = cli_ok(VIDEO).err;
    cli_assert_matches(notes, "palette.png has no number");
    cli_assert_matches(notes, "2.xcf is in a format that is not read");
    assert_false(g_regex_match_simple("psd|Thumbs", notes, 0, 0));
    shot_assert_same_folders("clean", "out");

    shot_write("shot/other_%d.png", 1, 0, 2);
    const char *patterns[] = {"%03d.png", "[###].png", "###.PNG", "%d.png"};
    for (size_t i = 0; i < G_N_ELEMENTS(patterns); i++)
        cli_assert_matches(
            cli_ok("video -frames shot/%s -keys keys -output out -resume", patterns[i]).err,
            "keeping 3 finished frames");
}

static void an_output_pattern_names_the_files(G_GNUC_UNUSED void **state)
{
    write_clip(0);
    cli_ok("video -frames shot -keys keys -output 'a ##/b/f[####].png'");
    assert_true(cli_exists("a ##/b/f0000.png"));
    cli_ok("video -frames shot -keys keys -output c/%%d.jpg");
    assert_int_equal((uint8_t)cli_read_file("c/0.jpg", NULL)[0], 0xff);
}

static void gaps_and_doubled_numbers_are_named(G_GNUC_UNUSED void **state)
{
    write_clip(2);
    shot_write("shot/%03d.png", 0, 5, 6);
    assert_refused("shot: frames 3-4 are missing before shot/005.png", VIDEO);
    cli_ok(VIDEO " -range 0-2 -dry-run");
    shot_write("shot/%d.jpg", 0, 1, 1);
    assert_refused("shot/1.jpg and shot/001.png both have the number 1", VIDEO);
}

static void keys_must_have_numbers_and_frames(G_GNUC_UNUSED void **state)
{
    write_clip(2);
    cli_write_image("lone/key.png", shot_flat(0));
    assert_refused("lone/key.png has no number", "video -frames shot -keys lone -output out");
    cli_write_image("keys/3.png", shot_flat(0));
    assert_refused("keys/3.png is a key for frame 3, but shot has frames 0-2", VIDEO);
    cli_assert_matches(cli_ok(VIDEO " -range 0-2 -dry-run").err, "the key at frame 3 is not used");
    cli_write_image("redone/shot_0_v2.png", shot_flat(0));
    cli_assert_matches(cli_ok("video -frames shot -keys redone -output out -dry-run").out,
                       "frames 0-2: from key 0");
}

static void every_file_is_checked_before_the_first_frame(G_GNUC_UNUSED void **state)
{
    write_clip(5);
    shot_write("masks/%d.png", 0, 0, 4);
    assert_refused("masks: frame 5 is missing", VIDEO " -masks masks");
    assert_refused("shot: frames 6-9 are missing", VIDEO " -range 4-9");
    assert_refused("patch size is 4", VIDEO " -patchsize 4");
    size_t size;
    const char *whole = cli_read_file("shot/005.png", &size);
    cli_write_file("shot/005.png", whole, (gssize)size / 2);
    assert_refused("shot/005.png", VIDEO);
    cli_write_image("shot/005.png", shot_painting_scaled(0, 5, 2));
    assert_refused("shot/005.png is 96x64, but shot/000.png is 48x32", VIDEO);
}

static void mistaken_commands_say_what_to_do(G_GNUC_UNUSED void **state)
{
    write_clip(1);
    assert_refused("give -frames", "video");
    assert_refused("give -keys", "video -frames shot -output out");
    assert_refused("no -output", "video -frames shot -keys keys");
    assert_refused("nowhere: no such file", "video -frames nowhere -keys keys -output out");
    assert_refused("unexpected 'shot/001.png'", "video -frames shot/000.png shot/001.png");
    assert_refused("put -frames before it", "video clip.mp4 -output out");
    assert_refused("must follow a -guide", VIDEO " -weight 2");
    assert_refused("-cutout needs -masks", VIDEO " -cutout");
    assert_refused("one file cannot hold the frames", VIDEO ".png");
    assert_refused("one file cannot hold the frames", VIDEO ".WebP");
    assert_refused("movies are written as", VIDEO ".wmv");
    assert_refused("shards cannot share a movie", VIDEO ".mp4 -shard 1/2");
}

/* The one default that -help cannot read from the settings. */
static void help_gives_the_weight_of_an_extra_guide(G_GNUC_UNUSED void **state)
{
    g_autofree char *line =
        g_strdup_printf("before it \\[%g\\]", fsy_default_video_params().guide_weights[0]);
    cli_assert_matches(cli_ok("video -help").out, line);
}

static void results_never_replace_inputs(G_GNUC_UNUSED void **state)
{
    write_clip(1);
    cli_fails("folder of inputs", "video -frames shot -keys keys -output ./shot/");
    cli_fails("folder of inputs", "video -frames shot -keys keys -output keys");
    cli_fails("000.png is an input", "video -frames shot/%%03d.png -keys keys -output shot");
    assert_int_equal(g_mkdir("out", 0777) || symlink("../keys/0.png", "out/001.png"), 0);
    cli_fails("out/001.png is an input", VIDEO);
    assert_true(cli_distance(cli_read_image("shot/000.png"), shot_frame(0, 0)) == 0);
    assert_int_equal(cli_count_files("keys") + cli_count_files("shot") + cli_count_files("out"), 4);
}

static void an_unwritable_result_is_found_first(G_GNUC_UNUSED void **state)
{
    write_clip(1);
    cli_write_file("out/001.png/file", "", -1);
    cli_fails("out/001.png: cannot write", VIDEO);
    assert_false(cli_exists("out/000.png"));
}

static void a_range_has_the_bytes_of_a_whole_run(G_GNUC_UNUSED void **state)
{
    shot_write("shot/%03d.png", 0, 0, 9);
    cli_write_image("keys/2.png", shot_painting(0, 2));
    cli_write_image("keys/7.png", shot_painting(1, 7));
    cli_ok("video -frames shot -keys keys -output whole");
    cli_ok(VIDEO " -range 4-5");
    assert_int_equal(cli_count_files("out"), 2);
    cli_ok(VIDEO " -range 1-3");
    cli_ok(VIDEO " -range 6-8");
    cli_assert_matches(cli_ok(VIDEO " -resume").err, "keeping 8 finished frames");
    shot_assert_same_folders("whole", "out");
}

static void resume_redoes_just_what_a_change_touches(G_GNUC_UNUSED void **state)
{
    shot_write("shot/%03d.png", 0, 0, 6);
    cli_write_image("keys/2.png", shot_painting(0, 2));
    cli_write_image("keys/4.png", shot_painting(0, 4));
    cli_ok(VIDEO);
    cli_assert_matches(cli_ok(VIDEO " -resume").err, "nothing to render");
    const char *changes[] = {"-seed 1",          "-preset fast",       "-style-weight 9",
                             "-colour-weight 9", "-position-weight 9", "-edge-weight 9",
                             "-uniformity 9",    "-temporal-weight 9", "-patchsize 3",
                             "-masks shot",      "-guide shot"};
    for (size_t i = 0; i < G_N_ELEMENTS(changes); i++)
        assert_false(g_regex_match_simple(
            "done", cli_ok(VIDEO " -resume -dry-run %s", changes[i]).out, 0, 0));

    cli_write_image("keys/4.png", shot_flat(0xff0000));
    cli_write_file("out/000.png", cli_read_file("out/000.png", NULL), 100);
    cli_assert_matches(cli_ok(VIDEO " -resume").err, "keeping 2 finished frames");
    cli_ok("video -frames shot -keys keys -output fresh");
    shot_assert_same_folders("fresh", "out");
}

static void write_flows(const char *pattern, int first, int last, float x)
{
    fsy_image flow = cli_image(SHOT_WIDTH, SHOT_HEIGHT, 2, FSY_F32);
    for (size_t i = 0; i < io_sample_count(&flow); i += 2)
        ((float *)flow.pixels)[i] = x;
    g_autofree char *folder = g_path_get_dirname(pattern);
    assert_true(io_make_folder(folder, NULL));
    for (int frame = first; frame <= last; frame++)
        assert_true(io_write_image_as(shot_path(pattern, frame), &io_flo, &flow, NULL));
}

/* The frames show nothing, so only the files can say that the painting slides. */
static void imported_motion_moves_the_painting(G_GNUC_UNUSED void **state)
{
    for (int frame = 0; frame <= 2; frame++)
        cli_write_image(shot_path("shot/%03d.png", frame), shot_flat(0x808080));
    cli_write_image("keys/1.png", shot_painting(0, 1));
    write_flows("forth/%d.flo", 0, 1, -1);
    write_flows("back/%d.flo", 1, 2, 1);
    cli_ok("video -frames shot -keys keys -flow forth -output a");
    cli_ok("video -frames shot -keys keys -backflow back -output b");
    shot_assert_painted("a", 2);
    shot_assert_painted("b", 2);
    assert_refused("back: frame 0 is missing", VIDEO " -flow back");
}

static void assert_painted_twice_as_large(const char *pattern)
{
    for (int frame = 0; frame <= 2; frame++)
        assert_true(cli_distance(cli_read_image(shot_path(pattern, frame)),
                                 shot_painting_scaled(0, frame, 2)) < 4);
}

static void results_may_have_the_size_of_the_largest_key(G_GNUC_UNUSED void **state)
{
    write_clip(2);
    cli_ok(VIDEO);
    cli_assert_matches(cli_ok(VIDEO " -size key -resume").err, "keeping 3 finished frames");
    cli_write_image("keys/2.png", shot_painting_scaled(0, 2, 2));
    assert_null(strstr(cli_ok(VIDEO " -size key -resume").err, "keeping"));
    assert_painted_twice_as_large("out/%03d.png");
    assert_true(cli_distance(cli_read_image("out/002.png"), cli_read_image("keys/2.png")) == 0);

    /* Frame 0 is its own key, which stays as it was. */
    cli_write_image("keys/2.png", shot_painting_scaled(0, 2, 1.5));
    cli_ok(VIDEO " -size key -resume -range 0");
    assert_int_equal(cli_read_image("out/000.png").width, SHOT_WIDTH * 3 / 2);
    cli_ok(VIDEO " -resume -range 0");
    assert_int_equal(cli_read_image("out/000.png").width, SHOT_WIDTH);

    cli_write_image("keys/2.png", cli_image(2 * SHOT_WIDTH, SHOT_HEIGHT, 3, FSY_U8));
    cli_fails("2.png is 96x32.*aspect differs", VIDEO " -size key");
}

static void imported_motion_grows_with_the_frames(G_GNUC_UNUSED void **state)
{
    for (int frame = 0; frame <= 2; frame++)
        cli_write_image(shot_path("shot/%03d.png", frame), shot_flat(0x808080));
    cli_write_image("keys/1.png", shot_painting_scaled(0, 1, 2));
    write_flows("forth/%d.flo", 0, 1, -1);
    assert_refused("-cutout needs masks of 96x64", VIDEO " -size key -masks shot -cutout");
    cli_ok(VIDEO " -size key -flow forth");
    assert_painted_twice_as_large("out/%03d.png");
}

static void flow_writes_the_motion_both_ways(G_GNUC_UNUSED void **state)
{
    shot_write("%d.png", 0, 0, 2);
    cli_ok("flow 0.png 2.png -output ab.flo -backward ba.flo -occlusion hidden.png");
    g_auto(fsy_image) forth = {0}, back = {0};
    assert_true(io_read_motion("ab.flo", 1, &forth, NULL) &&
                io_read_motion("ba.flo", 1, &back, NULL));
    size_t middle = SHOT_WIDTH * SHOT_HEIGHT / 2 + SHOT_WIDTH / 2;
    assert_true(hypotf(fsy_image_get(&forth, 2 * middle) + 2,
                       fsy_image_get(&forth, 2 * middle + 1)) < 0.2f);
    assert_true(fabsf(fsy_image_get(&back, 2 * middle) - 2) < 0.2f);
    fsy_image hidden = cli_read_image("hidden.png");
    assert_true(fsy_image_get(&hidden, middle) == 0);
    assert_true(fsy_image_get(&hidden, middle - SHOT_WIDTH / 2) == 1);

    cli_write_image("big.png", shot_painting_scaled(0, 0, 2));
    cli_fails("48x32.*96x64|96x64.*48x32", "flow 0.png big.png -output x.flo");
    cli_fails("give two frames", "flow 0.png -output x.flo");
    cli_fails("x.png", "flow 0.png 1.png -output x.png");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cli_test(stray_files_and_patterns_change_nothing),
        cli_test(an_output_pattern_names_the_files),
        cli_test(gaps_and_doubled_numbers_are_named),
        cli_test(keys_must_have_numbers_and_frames),
        cli_test(every_file_is_checked_before_the_first_frame),
        cli_test(mistaken_commands_say_what_to_do),
        cli_test(help_gives_the_weight_of_an_extra_guide),
        cli_test(results_never_replace_inputs),
        cli_test(an_unwritable_result_is_found_first),
        cli_test(a_range_has_the_bytes_of_a_whole_run),
        cli_test(resume_redoes_just_what_a_change_touches),
        cli_test(imported_motion_moves_the_painting),
        cli_test(results_may_have_the_size_of_the_largest_key),
        cli_test(imported_motion_grows_with_the_frames),
        cli_test(flow_writes_the_motion_both_ways),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
