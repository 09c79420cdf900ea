/* Clip commands as jobs: alone with -json, and as lines of a batch. */
#include "cli/support/shot.h"

#include <string.h>

#define VIDEO "video -frames shot -keys keys"
#define LAST 2

static void write_shot(void)
{
    shot_write("shot/%03d.png", 0, 0, LAST);
    cli_write_image("keys/0.png", shot_painting(0, 0));
}

static void a_clip_reports_in_json(G_GNUC_UNUSED void **state)
{
    write_shot();
    assert_string_equal(cli_ok(VIDEO " -output out -json -dry-run").out,
                        "{\"version\":1,\"status\":\"checked\",\"output\":\"out\",\"cuts\":[],"
                        "\"frames\":3,\"kept\":0,\"scratch_bytes\":0}\n");
    assert_false(cli_exists("out"));
    cli_assert_matches(
        cli_ok(VIDEO " -output out -json -range 0-1").out,
        "^{\"version\":1,\"status\":\"done\",\"output\":\"out\",\"seconds\":[0-9.e-]+,"
        "\"cuts\":\\[\\],\"frames\":2,\"kept\":0[^\n]*}\n$");
    cli_write_image("keys/2.png", shot_painting(0, 2));
    /* Frame 1 was made with a look ahead at frame 2, which the cut takes away from its shot. */
    cli_assert_matches(cli_ok(VIDEO " -output out -json -resume -cuts 2").out,
                       "\"cuts\":\\[2\\],\"frames\":2,\"kept\":1");
    cli_assert_matches(
        cli_fails("error: -keys: a\"b: no such", VIDEO " -keys 'a\"b' -output out -json").out,
        "^{\"version\":1,\"status\":\"failed\",\"output\":\"out\",\"error\":\"-keys: a\\\\\"b: no");
}

static void every_clip_command_is_a_job(G_GNUC_UNUSED void **state)
{
    g_auto(GStrv) lines = g_strsplit(strstr(cli_ok("-help").out, "Commands ("), "\n", -1);
    int found = 0;
    for (char **line = lines + 1; **line; line++) {
        char name[32];
        if ((*line)[2] == ' ' || sscanf(*line, "%31s", name) != 1 ||
            !strstr(cli_ok("%s -help", name).out, "\n  -frames PATH"))
            continue;
        found++;
        g_autofree char *job = g_strdup_printf("%s -frames gone -output out\n", name);
        cli_write_file("jobs", job, -1);
        cli_assert_matches(cli_fails("line 1: (?!only commands)", "batch jobs -json").out,
                           "\"status\":\"failed\",\"output\":\"out\"");
    }
    assert_true(found >= 2);
}

static void flags_of_a_batch_hold_for_the_lines_that_have_them(G_GNUC_UNUSED void **state)
{
    write_shot();
    cli_write_file("jobs",
                   VIDEO " -output a\n" VIDEO " -output b -preset best\n"
                         "filter keys/0.png -output c.png\n",
                   -1);
    cli_ok("batch jobs -preset fast -seed=3");
    cli_assert_matches(cli_ok(VIDEO " -output a -preset fast -seed 3 -resume").err, "keeping 3");
    cli_assert_matches(cli_ok(VIDEO " -output b -preset best -seed 3 -resume").err, "keeping 3");
    cli_assert_matches(cli_ok("batch -resume jobs -seed 3").err,
                       "line 1: wrote 3 frames to a .*\n(.*\n)*.*line 2: keeping 3");
    cli_fails("^[^\n]*error: -preset: 'quick' is not one of[^\n]*\n$", "batch jobs -preset quick");
    cli_fails("did you mean -patchsize", "batch jobs -patch-size 3");
    cli_fails("-guide: it differs between the commands", "batch jobs -guide a b");
}

/* A picture makes a key, which makes a clip, whose frames feed a clip and a picture. */
static const char CHAIN[] = "filter keys/0.png -blur 1 -output soft/0.png\n"
                            "video -frames shot -keys soft -output first/\n"
                            "video -frames shot -key 2 first/002.png -output second/%03d.png\n"
                            "filter second/001.png -edges -output second/edges.png\n";

static void lines_feed_each_other_as_runs_on_their_own_do(G_GNUC_UNUSED void **state)
{
    write_shot();
    g_mkdir_with_parents("soft", 0777);
    cli_write_file("jobs", CHAIN, -1);
    cli_assert_matches(cli_ok("batch jobs -dry-run").err,
                       "line 2: earlier lines would make its inputs(.*\n)*.*: 4 checked\n$");
    assert_false(cli_exists("first"));
    cli_assert_matches(cli_ok("batch jobs -json").out,
                       "^.*\"line\":1,.*done.*\n.*\"line\":2,.*done.*\n.*\"line\":3,.*done.*\n"
                       ".*\"line\":4,.*done.*\n$");
    cli_ok("video -frames shot -keys soft -output alone");
    shot_assert_same_folders("first", "alone");
    cli_ok("video -frames shot -key 2 alone/002.png -output again");
    cli_ok("filter again/001.png -edges -output again/edges.png");
    shot_assert_same_folders("second", "again");

    assert_int_equal(remove("first/001.png"), 0);
    cli_assert_matches(cli_ok("batch jobs -skip-existing").err,
                       "line 2: keeping 2 finished frames(.*\n)*.*: 1 done, 3 skipped\n$");
    shot_assert_same_folders("first", "alone");
}

static void a_dry_run_checks_the_paths_of_a_line_that_lacks_inputs(G_GNUC_UNUSED void **state)
{
    write_shot();
    cli_write_file("jobs",
                   VIDEO " -output a\n"
                         "video -frames a -keys gone -output b\n"
                         "video -frames a/%03d.png -keys keys -output one.png\n"
                         "video -frames b2 -keys keys -output c\n",
                   -1);
    cli_fails("line 2: gone: no such file.*\n.*line 3: one.png: one file cannot hold.*\n"
              ".*line 4: b2: no such file.*\n.*1 checked, 3 failed",
              "batch jobs -dry-run");
}

static void each_line_has_its_own_notes_and_failure(G_GNUC_UNUSED void **state)
{
    shot_write("shot/%03d.png", 0, 0, 1);
    cli_write_image("keys/0.png", shot_painting_scaled(0, 0, 0.5));
    cli_write_file("jobs",
                   VIDEO " -output a -profile\n" VIDEO " -output shot -profile\n" VIDEO
                         " -output c -profile -quiet\n" VIDEO " -output d -profile\n",
                   -1);
    cli_result run = cli_fails("jobs: line 1: keys/0.png is 24x16(.*\n)*"
                               ".*error: jobs: line 2: shot is a folder of inputs(.*\n)*"
                               ".*jobs: line 4: keys/0.png is 24x16(.*\n)*.*3 done, 1 failed",
                               "batch jobs");
    assert_null(strstr(run.err, "line 3"));
    shot_assert_same_folders("a", "c");
    /* A profile is printed as a session closes. */
    g_auto(GStrv) parts = g_strsplit(run.err, " stage\n", -1);
    assert_int_equal(g_strv_length(parts), 2);
}

static void a_shard_takes_the_lines_that_share_a_folder(G_GNUC_UNUSED void **state)
{
    write_shot();
    g_mkdir_with_parents("soft", 0777);
    g_autofree char *jobs = g_strconcat(VIDEO " -output apart/a%d.png\n", CHAIN,
                                        VIDEO " -output apart/b%d.png\n", NULL);
    cli_write_file("jobs", jobs, -1);
    const char *const lines[] = {"^.*\"line\":1,.*\n$", "^.*\"line\":2,.*\n(.*\n){3}$",
                                 "^.*\"line\":6,.*\n$"};
    for (int i = 0; i < 3; i++)
        cli_assert_matches(cli_ok("batch jobs -dry-run -json -shard %d/3", i + 1).out, lines[i]);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cli_test(a_clip_reports_in_json),
        cli_test(every_clip_command_is_a_job),
        cli_test(flags_of_a_batch_hold_for_the_lines_that_have_them),
        cli_test(lines_feed_each_other_as_runs_on_their_own_do),
        cli_test(a_dry_run_checks_the_paths_of_a_line_that_lacks_inputs),
        cli_test(each_line_has_its_own_notes_and_failure),
        cli_test(a_shard_takes_the_lines_that_share_a_folder),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
