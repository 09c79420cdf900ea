#include "cli/support/scene.h"

#include <string.h>

static void outputs_equal_those_of_runs_on_their_own(G_GNUC_UNUSED void **state)
{
    /* The source stays, changes, comes back with other settings, and is replaced on disk. */
    const char *const jobs[] = {
        SCENE_JOB,
        "-style style.png -guide source.png style.png",
        "-style source.png -guide style.png target.png",
        SCENE_JOB " -weight 5 -patchsize 3",
        SCENE_JOB " -stage compute",
        "-style style.png -guide grey.png grey.png",
        "-style style.png -guide grey.png target.png",
        "-style style.png -guide source.png style.png -seed 4",
        "-style 7.png -guide source.png target.png",
        SCENE_JOB,
        SCENE_JOB " -mirror",
        SCENE_JOB " -source-mask spot.png",
        SCENE_JOB " -source-mask spot.png -patchsize 3",
        "inpaint style.png -mask spot.png",
        "texture style.png -size 24x22",
        "upscale style.png -example source.png -factor 2",
        SCENE_JOB " -tile",
    };
    write_noise_scene();
    cli_write_image("grey.png", cli_noise(SCENE_SIDE, SCENE_SIDE, 1, FSY_U8, 4));
    fsy_image spot = cli_image(SCENE_SIDE, SCENE_SIDE, 1, FSY_U8);
    io_row(&spot, 9)[9] = UINT8_MAX;
    cli_write_image("spot.png", spot);
    cli_write_image("7.png", cli_read_image("style.png"));
    g_autoptr(GString) lines = g_string_new(NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(jobs); i++)
        g_string_append_printf(lines, "%s -output %zu.png\n", jobs[i], i);
    cli_write_file("jobs", lines->str, -1);
    assert_string_equal(cli_ok("batch jobs").err, "fragsynth: 17 done\n");
    for (size_t i = 0; i < G_N_ELEMENTS(jobs); i++) {
        g_autofree char *name = g_strdup_printf("%zu.png", i);
        cli_ok("%s -output alone.png", jobs[i]);
        if (!cli_same_files(name, "alone.png"))
            fail_msg("%s differs in a batch", jobs[i]);
    }
}

static void a_file_rewritten_by_a_job_is_read_again(G_GNUC_UNUSED void **state)
{
    write_noise_scene();
    cli_write_file("jobs",
                   "filter style.png -blur 1 -output a.png\n"
                   "filter a.png -blur 1 -output a.png\n"
                   "filter a.png -blur 1 -output ./a.png\n"
                   "filter style.png -blur 1 -output b1.png\n"
                   "filter b1.png -blur 1 -output b2.png\n"
                   "filter b2.png -blur 1 -output b3.png\n",
                   -1);
    cli_ok("batch jobs");
    assert_true(cli_same_files("a.png", "b3.png"));
    assert_false(cli_same_files("b2.png", "b3.png"));
}

static const char *outputs_of_dry_run(const void *text, gssize size)
{
    static char names[200];
    cli_write_file("jobs", text, size);
    g_autoptr(GRegex) line = g_regex_new("{.*\"output\":\"(.*)\"}\n", G_REGEX_RAW, 0, NULL);
    const char *json = cli_ok("batch jobs -dry-run -json").out;
    g_autofree char *list = g_regex_replace(line, json, -1, 0, "<\\1>", 0, NULL);
    g_strlcpy(names, list, sizeof names);
    return names;
}

static void lines_are_split_as_by_a_shell_but_not_expanded(G_GNUC_UNUSED void **state)
{
    if (cli_is_windows())
        skip(); /* it has no such names */
    write_noise_scene();
    assert_string_equal(outputs_of_dry_run("\xef\xbb\xbf# it's a comment\r\n"
                                           "\r\n \t\n#\n" SCENE_JOB " -output 'a b.png'\r\n"
                                           "fragsynth " SCENE_JOB " -output \"it's.png\" # note\r"
                                           "\t./ebsynth\t" SCENE_JOB " -output a#b.png\t# it's\n"
                                           "still " SCENE_JOB
                                           " -output $HOME`x`*~;.png #\n" SCENE_JOB
                                           " -output \"#\"\\ c.png\r",
                                           -1),
                        "<a b.png><it's.png><a#b.png><$HOME`x`*~;.png><# c.png>");
    gsize size;
    g_autofree char *wide =
        g_convert(SCENE_JOB " -output \xc3\xa9.png\r\n", -1, "UTF-16", "UTF-8", NULL, &size, NULL);
    assert_string_equal(outputs_of_dry_run(wide, (gssize)size), "<\xc3\xa9.png>");
    assert_string_equal(outputs_of_dry_run("", 0), "");
    cli_fails("style.png: line 1: not a text file", "batch style.png");
    cli_fails("gone: cannot read", "batch gone");
    cli_write_file("pasted", "filter style.png\xc2\xa0-output a.png\n", -1);
    cli_fails("pasted: line 1: .*no-break space", "batch pasted");
}

static void a_failed_job_is_reported_and_the_rest_go_on(G_GNUC_UNUSED void **state)
{
    if (cli_is_windows())
        skip(); /* it has no such names */
    write_noise_scene();
    cli_write_file("jobs",
                   "# jobs\n" SCENE_JOB " -style gone.png\n" SCENE_JOB " -output 'open\n"
                   "batch jobs\n" SCENE_JOB " -patchsize 4\n" SCENE_JOB " -output 'a\"\xff.png'\n",
                   -1);
    cli_result run = cli_fails("jobs: line 2: gone.png.*\n.*line 3: a quote is not closed\n"
                               ".*line 4: only commands that make one picture.*\n"
                               ".*line 5: -patchsize.*\nfragsynth: 1 done, 4 failed\n$",
                               "batch jobs -json");
    assert_true(cli_exists("a\"\xff.png"));
    cli_assert_matches(run.out, "^{\"version\":1,\"line\":2,\"status\":\"failed\",\"output\":"
                                "\"output.png\",\"error\":\"gone.png: [^\"]*\"}\n(.*failed.*\n){3}"
                                "{\"version\":1,\"line\":6,\"status\":\"done\",\"output\":"
                                "\"a\\\\\"\xef\xbf\xbd.png\",\"seconds\":[0-9.e-]+}\n$");
}

static void write_frames(int count)
{
    write_noise_scene();
    for (int i = 1; i <= count; i++) {
        g_autofree char *name = g_strdup_printf("in/%03d.png", i);
        cli_write_image(name, cli_noise(SCENE_SIDE, SCENE_SIDE, 3, FSY_U8, 10 + (uint32_t)i));
    }
}

#define FRAME_JOB "-style style.png -guide source.png in/%%03d.png "

static void a_range_renders_a_sequence_and_resumes(G_GNUC_UNUSED void **state)
{
    write_frames(3);
    cli_write_file("out/0002.png", "kept", -1);
    cli_fails("frame 4: in/004.png: cannot read.*\n.*2 done, 1 skipped, 1 failed",
              FRAME_JOB "-output out/####.png -range 1-4 -skip-existing");
    assert_string_equal(cli_read_file("out/0002.png", NULL), "kept");
    assert_int_equal(cli_count_files("out"), 3);
    cli_ok("-style style.png -guide source.png in/003.png");
    assert_true(cli_same_files("out/0003.png", "output.png"));
    cli_fails("in/%03d.png: .*-range", FRAME_JOB);
}

static void a_dry_run_checks_everything_and_writes_nothing(G_GNUC_UNUSED void **state)
{
    write_noise_scene();
    cli_write_file("jobs",
                   "filter source.png -edges -output edges.png\n"
                   "-style style.png -guide edges.png target.png\n"
                   "-style style.png -guide target.png target.png\n" SCENE_JOB " -output no/a.png",
                   -1);
    cli_fails("line 3: target.png is 23x19.*\n.*line 4: no/a.png.*\n.*2 checked, 2 failed",
              "batch jobs -dry-run");
    assert_int_equal(cli_count_files("."), 4);
}

static void shards_together_equal_one_run(G_GNUC_UNUSED void **state)
{
    write_frames(5);
    cli_write_file(
        "jobs",
        "filter in/%03d.png -blur 1 -output out/soft%d.png -range 1-5\n"
        "-style style.png -guide source.png out/soft%d.png -output out/%d.png -range 1-5",
        -1);
    assert_true(io_make_folder("out", NULL));
    cli_ok("batch jobs");
    assert_int_equal(rename("out", "whole"), 0);
    assert_true(io_make_folder("out", NULL));
    /* Last first: a job that needed another shard's file would fail. */
    assert_string_equal(cli_ok("batch jobs -shard 3/3").err, "fragsynth: 2 done\n");
    assert_string_equal(cli_ok("batch jobs -shard 0/3 -skip-existing").err,
                        "fragsynth: 2 skipped\n");
    assert_string_equal(cli_ok("batch jobs -shard 2/3").err, "fragsynth: 4 done\n");
    assert_string_equal(cli_ok("batch jobs -shard 1/3").err, "fragsynth: 4 done\n");
    for (int i = 1; i <= 5; i++) {
        g_autofree char *part = g_strdup_printf("out/%d.png", i);
        g_autofree char *whole = g_strdup_printf("whole/%d.png", i);
        assert_true(cli_same_files(part, whole));
    }
}

static void jobs_that_meet_in_a_later_job_share_a_shard(G_GNUC_UNUSED void **state)
{
    write_frames(3);
    cli_write_file("jobs",
                   "filter source.png -edges -output a.png\n"
                   "filter target.png -edges -output b.png\n"
                   "-style style.png -guide a.png b.png\n" SCENE_JOB " -output other.png\n",
                   -1);
    assert_string_equal(cli_ok("batch jobs -shard 2/2").err, "fragsynth: 1 done\n");
    assert_string_equal(cli_ok("batch jobs -shard 1/2").err, "fragsynth: 3 done\n");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cli_test(outputs_equal_those_of_runs_on_their_own),
        cli_test(a_file_rewritten_by_a_job_is_read_again),
        cli_test(lines_are_split_as_by_a_shell_but_not_expanded),
        cli_test(a_failed_job_is_reported_and_the_rest_go_on),
        cli_test(a_range_renders_a_sequence_and_resumes),
        cli_test(a_dry_run_checks_everything_and_writes_nothing),
        cli_test(shards_together_equal_one_run),
        cli_test(jobs_that_meet_in_a_later_job_share_a_shard),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
