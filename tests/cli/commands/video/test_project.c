#include "cli/support/shot.h"
#include "fragsynth/video.h"
#include "support/ebs_file.h"

#include <glib/gstdio.h>
#include <unistd.h>

static ebs_interval intervals[2];

static ebs_project write_inputs(void)
{
    shot_write("p/video/%03d.png", 0, 0, 4);
    cli_write_image("p/keys/000.png", shot_painting(0, 0));
    cli_write_image("p/keys/004.png", shot_painting(0, 4));
    return ebs_sample(intervals);
}

static void save(const char *path, ebs_project project)
{
    g_autoptr(GBytes) file = ebs_file(&project);
    cli_write_file(path, g_bytes_get_data(file, NULL), (gssize)g_bytes_get_size(file));
}

static void each_interval_goes_to_its_own_folder(G_GNUC_UNUSED void **state)
{
    ebs_project project = write_inputs();
    project.video = "Video\\[###].PNG";
    project.interval_count = 1;
    save("p/a.ebs", project);
    project.intervals++;
    save("p/b.ebs", project);
    cli_ok("%s video p/a.ebs p/b.ebs", cli_is_windows() ? "" : "DISPLAY="); /* Wine needs one */
    shot_assert_painted("p/out-0", 4);
    shot_assert_painted("p/out-4", 4);
    assert_false(cli_same_files("p/out-0/002.png", "p/out-4/002.png"));
}

static void an_output_blends_the_keys_as_the_flags_would(G_GNUC_UNUSED void **state)
{
    ebs_project project = write_inputs();
    save("p/a.ebs", project);
    cli_ok("video p/a.ebs -output blended");
    cli_ok("video -frames p/video -keys p/keys -output flagged");
    shot_assert_same_folders("blended", "flagged");
    assert_false(cli_exists("p/out-0"));

    intervals[0].last = 1;
    intervals[1].first = 2;
    save("p/a.ebs", project);
    cli_assert_matches(cli_ok("video p/a.ebs -output blended -dry-run").out,
                       "frames 0-1: from key 0\n  frames 2-3: backward from key 4");
}

static void projects_of_one_shot_make_one_sequence(G_GNUC_UNUSED void **state)
{
    ebs_project project = write_inputs();
    save("p/both.ebs", project);
    project.interval_count = 1;
    save("p/a.ebs", project);
    project.intervals++;
    project.video = "../p/Video/[###].png";
    save("p/b.ebs", project);
    cli_ok("video p/both.ebs -output one");
    cli_ok("video p/b.ebs p/a.ebs -output two");
    shot_assert_same_folders("one", "two");

    intervals[1].first = 4;
    intervals[1].last = 4;
    project.weights.diversity = 1;
    save("p/b.ebs", project);
    project = ebs_sample(intervals);
    project.interval_count = 1;
    intervals[0].last = 1;
    save("p/a.ebs", project);
    cli_result movie = cli_ok("video p/a.ebs p/b.ebs -output all.mkv -dry-run");
    cli_assert_matches(movie.out, "frames 0-3: from key 0\n  frame 4: from key 4");
    cli_assert_matches(movie.err, "p/b.ebs has other settings or masks than p/a.ebs");
    cli_ok("video p/a.ebs p/b.ebs -output apart");
    assert_int_equal(cli_count_files("apart"), 3);
}

static void projects_that_disagree_cannot_make_one_movie(G_GNUC_UNUSED void **state)
{
    ebs_project project = write_inputs();
    save("p/a.ebs", project);
    cli_write_image("p/others/000.png", shot_painting(0, 0));
    cli_write_image("p/others/004.png", shot_painting(1, 4));
    project.keys = "others/[###].png";
    save("p/b.ebs", project);
    cli_fails("different keys for frame 4", "video p/a.ebs p/b.ebs -output all.mkv");
    project.video = project.keys;
    save("p/b.ebs", project);
    cli_fails("different footage", "video p/a.ebs p/b.ebs -output all.mkv");
}

static void a_projects_masks_can_be_left_out(G_GNUC_UNUSED void **state)
{
    ebs_project project = write_inputs();
    save("p/plain.ebs", project);
    project.masks = "gone\\[###].png";
    project.weights.mask = 3;
    save("p/a.ebs", project);
    cli_fails("gone", "video p/a.ebs");
    cli_fails("contradict", "video p/a.ebs -no-masks -masks p/video");
    cli_ok("video p/plain.ebs -output plain -range 0-1");
    cli_ok("video p/a.ebs -no-masks -output out -range 0-1");
    shot_assert_same_folders("plain", "out");
}

/* -resume keeps a frame only if it was made with the very same settings. */
static void settings_are_scaled_from_the_apps_defaults(G_GNUC_UNUSED void **state)
{
    ebs_project project = write_inputs();
    project.masks = "video\\[###].png";
    project.weights = (ebs_weights){2, 16, 0.5f, 80, 0.25f, 0};
    project.detail = 4;
    save("p/a.ebs", project);
    fsy_video_params usual = fsy_default_video_params();
    cli_ok("video -frames p/video -keys p/keys -masks p/video -output out -range 0 -preset fast "
           "-style-weight %.9g -colour-weight %.9g -edge-weight %.9g -mask-weight %.9g "
           "-position-weight %.9g -temporal-weight %.9g -uniformity 0",
           usual.style_weight * 2, usual.colour_weight * 4, usual.edge_weight * 4,
           usual.mask_weight / 2, usual.position_weight * 8, usual.temporal_weight / 4);
    cli_assert_matches(cli_ok("video p/a.ebs -output out -range 0 -resume").err, "keeping 1");
}

static void outputs_stay_in_the_projects_folder(G_GNUC_UNUSED void **state)
{
    ebs_project project = write_inputs();
    g_autofree char *absolute = g_canonicalize_filename("away/[#].png", NULL);
    assert_int_equal(g_mkdir("away", 0777) || g_mkdir("p/trap", 0777), 0);
    assert_int_equal(symlink("../away", "p/link") || symlink("../new", "p/dangling"), 0);
    assert_int_equal(symlink("../../away/4.png", "p/trap/4.png"), 0);
    char *escapes[] = {
        "..\\away\\[#].png",    "new/../../away/[#].png", absolute,           "C:\\away\\[#].png",
        "\\\\host\\a\\[#].png", "LINK\\new\\[#].png",     "dangling/[#].png", "trap/[#].png"};
    /* Wine hides the last two links, which lead nowhere. */
    for (size_t i = 0; i < G_N_ELEMENTS(escapes) - (cli_is_windows() ? 2 : 0); i++) {
        intervals[1].output = escapes[i];
        save("p/a.ebs", project);
        cli_fails("p/a.ebs: .*outside the project's folder; -allow-outside", "video p/a.ebs");
    }
    assert_int_equal(cli_count_files("away"), 0);
    assert_false(cli_exists("p/out-0") || cli_exists("new") || cli_exists("p/new"));

    intervals[1].output = escapes[0];
    save("p/a.ebs", project);
    cli_ok("video p/a.ebs -allow-outside -range 4");
    assert_true(cli_exists("away/4.png"));
}

static void outputs_replace_nothing_else(G_GNUC_UNUSED void **state)
{
    ebs_project project = write_inputs();
    char *cases[][2] = {{"video\\[###].png", "is an input"},
                        {"out-0\\[###].png", "written twice"},
                        {"Makefile", "not a pattern of images"},
                        {"run[#].sh", "not a pattern of images"}};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        intervals[1].output = cases[i][0];
        save("p/a.ebs", project);
        cli_fails(cases[i][1], "video p/a.ebs");
    }
    assert_int_equal(cli_count_files("p"), 3);
}

static void a_bad_project_stops_all_before_any_work(G_GNUC_UNUSED void **state)
{
    ebs_project project = write_inputs();
    save("p/good.ebs", project);
    cli_write_file("p/cut.ebs", cli_read_file("p/good.ebs", NULL), 100);
    cli_fails("p/cut.ebs: the file is cut off in interval 1", "video p/good.ebs p/cut.ebs");
    intervals[1].key = 3;
    save("p/a.ebs", project);
    cli_fails("p/a.ebs: .*no key for frame 3", "video p/a.ebs");
    intervals[0].last = 2000000;
    save("p/a.ebs", project);
    cli_fails("frames 5-2000000 are missing", "video p/a.ebs");
    project.video = "D:\\shots\\[###].png";
    save("p/a.ebs", project);
    cli_fails(cli_is_windows() ? "D:/shots: cannot list" : "Windows drive", "video p/a.ebs");
    assert_false(cli_exists("p/out-0"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cli_test(each_interval_goes_to_its_own_folder),
        cli_test(an_output_blends_the_keys_as_the_flags_would),
        cli_test(projects_of_one_shot_make_one_sequence),
        cli_test(projects_that_disagree_cannot_make_one_movie),
        cli_test(a_projects_masks_can_be_left_out),
        cli_test(settings_are_scaled_from_the_apps_defaults),
        cli_test(outputs_stay_in_the_projects_folder),
        cli_test(outputs_replace_nothing_else),
        cli_test(a_bad_project_stops_all_before_any_work),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
