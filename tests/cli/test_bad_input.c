#include "cli/support/scene.h"

typedef struct refusal {
    const char *flags, *pattern;
} refusal;

/* Each adds its flags to a good job, and must leave the old output and no other file. */
static void assert_refusals(const refusal *refusals, size_t count)
{
    write_noise_scene();
    cli_write_file("output.png", "old", -1);
    int files = cli_count_files(".");
    for (size_t i = 0; i < count; i++) {
        cli_result run = cli_fails(refusals[i].pattern, SCENE_JOB " %s", refusals[i].flags);
        cli_assert_matches(run.err, "^fragsynth: error: [^\n]*\n$");
        assert_string_equal(run.out, "");
    }
    assert_string_equal(cli_read_file("output.png", NULL), "old");
    assert_int_equal(cli_count_files("."), files);
}

static void bad_flags_are_named(G_GNUC_UNUSED void **state)
{
    const refusal refusals[] = {
        {"-weight nan", "-weight: 'nan' is not a finite number"},
        {"-weight -1", "-weight: '-1' is negative"},
        {"-weight 0,5", "-weight: .*with a point"},
        {"-uniformity inf", "-uniformity: 'inf' is not a finite"},
        {"-uniformity 1e39", "-uniformity: .*out of range"},
        {"-uniformity ''", "-uniformity: '' is not a number"},
        {"-patchsize 4", "-patchsize: 4 is even"},
        {"-patchsize 1", "-patchsize: .*from 3 to"},
        {"-patchsize 5x", "-patchsize: '5x'"},
        {"-pyramidlevels 0", "-pyramidlevels: '0'"},
        {"-searchvoteiters -1", "-searchvoteiters: '-1'"},
        {"-patchmatchiters 99999999999", "-patchmatchiters: '9+'"},
        {"-seed -1", "-seed: '-1'"},
        {"-backend metal", "-backend: 'metal' is not one of"},
        {"-capture pass=1", "-capture: 'pass=1'"},
        {"-range 9-3", "-range: .*ends before"},
        {"-shard 3/2", "-shard: '3/2'"},
        {"-shard 0/0", "-shard: '0/0'"},
        {"-patch_size 5", "unknown flag -patch_size; did you mean -patchsize"},
        {"-extrapass3x3=1", "takes no value"},
        {"-guide a.png -weight 1", "-guide needs SOURCE TARGET"},
        {"-output", "-output needs FILE"},
        {"-output my picture.png", "unexpected word 'picture.png'"},
        {"-output ''", "-output: the name is empty"},
    };
    assert_refusals(refusals, G_N_ELEMENTS(refusals));
    cli_fails("no guide", "-style style.png");
    cli_fails("no style", "-guide source.png target.png");
    cli_fails("-weight: put it after", "-weight 1 " SCENE_JOB);
    cli_fails("-modulation: put it after", "-modulation target.png " SCENE_JOB);
    cli_fails("unknown command 'paint'", "paint");
}

static void bad_outputs_are_found_before_the_inputs_are_read(G_GNUC_UNUSED void **state)
{
    const refusal refusals[] = {
        {"-style gone.png -output no/a.png", "no/a.png: cannot write: its folder does not exist"},
        {"-style gone.png -error no/a.pfm", "no/a.pfm: cannot write"},
        {"-output a.gif", "a.gif: cannot write .gif files; use one of .png, .jpg"},
        {"-field a.png", "a.png: use .flo"},
        {"-output a.pfm -error ./a.pfm", "two outputs have this name"},
        {"-range 1-2", "output.png: with -range, an output needs a number"},
    };
    assert_refusals(refusals, G_N_ELEMENTS(refusals));
}

#define TWICE(text) text text
#define RGB_GUIDE " -guide source.png target.png"

static void bad_files_are_named_with_the_cause(G_GNUC_UNUSED void **state)
{
    cli_write_image("small.png", cli_noise(9, 8, 3, FSY_U8, 1));
    cli_write_image("alpha.png", cli_noise(SCENE_SIDE + 3, SCENE_SIDE - 1, 4, FSY_U8, 1));
    cli_write_image("nine.npy", cli_noise(SCENE_SIDE, SCENE_SIDE, 9, FSY_F32, 1));
    cli_write_file("cut.png", cli_read_file("small.png", NULL), 100);
    cli_write_file("notes.png", "These are words.", -1);
    cli_write_file("huge.pgm", "P5 100000 100000 255\n", -1);
    const refusal refusals[] = {
        {"-style gone.png", "gone.png: cannot read: No such file"},
        {"-style .", "\\.: cannot read: Is a directory"},
        {"-style cut.png", "cut.png: .*cut off"},
        {"-style notes.png", "notes.png: not an image"},
        {"-style huge.pgm", "huge.pgm: .*100000x100000; the limit is"},
        {"-style small.png", "source.png is 20x20, but small.png is 9x8"},
        {"-guide source.png small.png", "small.png is 9x8, but target.png is 23x19"},
        {"-modulation small.png", "small.png is 9x8, but target.png is 23x19"},
        {"-source-mask small.png", "small.png is 9x8, but style.png is 20x20"},
        {"-init small.png -target-mask small.png", "small.png is 9x8, but target.png is 23x19"},
        {"-init alpha.png -target-mask small.png", "small.png is 9x8, but alpha.png is 23x19"},
        {"-init alpha.png", "-target-mask and -init go together"},
        {"-modulation alpha.png", "alpha.png has 4 channels; a modulation needs 1"},
        {"-style nine.npy", "nine.npy has 9 channels; the limit for a style is 8"},
        {"-guide nine.npy target.png", "nine.npy has 9 channels, but target.png has 3"},
        {TWICE(TWICE(TWICE(RGB_GUIDE))), "too many guide channels: .* 27; the limit is 24"},
        {TWICE(TWICE(TWICE(RGB_GUIDE RGB_GUIDE RGB_GUIDE))), "too many guides"},
        {"-device 99", "no device 99"},
    };
    assert_refusals(refusals, G_N_ELEMENTS(refusals));
}

#define NO_DRIVER "__EGL_VENDOR_LIBRARY_FILENAMES=none.json DISPLAY= "

static void without_a_driver_it_says_what_to_install(G_GNUC_UNUSED void **state)
{
    write_noise_scene();
    cli_fails(cli_is_windows() ? "no OpenGL.*install" : "no OpenGL 3.3 driver.*libegl-mesa0",
              NO_DRIVER SCENE_JOB);
    cli_fails(cli_is_windows() ? "no OpenGL 3.3 window.*Install"
                               : "-context glut: there is no display",
              NO_DRIVER SCENE_JOB " -context glut");
    cli_fails("gone.png", NO_DRIVER SCENE_JOB " -style gone.png");
    cli_ok(NO_DRIVER SCENE_JOB " -dry-run");
    assert_false(cli_exists("output.png"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cli_test(bad_flags_are_named),
        cli_test(bad_outputs_are_found_before_the_inputs_are_read),
        cli_test(bad_files_are_named_with_the_cause),
        cli_test(without_a_driver_it_says_what_to_install),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
