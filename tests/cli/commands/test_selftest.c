#include "cli/support/cli.h"

static void copy_shaders(void)
{
    const char *words[] = {"cp", "-R", cli_source_path("shaders"), "shaders", NULL};
    int status;
    assert_true(g_spawn_sync(NULL, (char **)words, NULL, G_SPAWN_SEARCH_PATH, NULL, NULL, NULL,
                             NULL, &status, NULL));
    assert_int_equal(status, 0);
}

static void edit_shader(const char *path, const char *right, const char *wrong)
{
    g_autoptr(GString) glsl = g_string_new(cli_read_file(path, NULL));
    assert_int_equal(g_string_replace(glsl, right, wrong, 1), 1);
    cli_write_file(path, glsl->str, -1);
}

static void devices_gives_version_limits_and_stage(G_GNUC_UNUSED void **state)
{
    const char *listing = cli_ok("devices").out;
    cli_assert_matches(listing, "^0: \\w");
    cli_assert_matches(listing, "OpenGL +[34]\\.\\d");
    cli_assert_matches(listing, "\\d{4} pixels a side, \\d+ texture units");
    cli_assert_matches(cli_ok("FRAGSYNTH_PLAIN_GL33=1 devices").out,
                       "auto picks fragment, of fragment alone");
}

static void assert_six_checks(const char *report, const char *verdict)
{
    const char *const names[] = {"transfer",    "rotation", "julia",
                                 "convolution", "scatter",  "synthesis"};
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
        g_autofree char *line = g_strdup_printf("\\n%s +%s +[0-9.]+ \\w+/s", names[i], verdict);
        cli_assert_matches(report, line);
    }
}

static void a_sound_driver_passes_on_plain_gl33(G_GNUC_UNUSED void **state)
{
    const char *report = cli_ok("FRAGSYNTH_PLAIN_GL33=1 selftest -dump new/folder").out;
    assert_six_checks(report, "pass");
    cli_assert_matches(report, "GPU [0-9.]+ ms, host waited [0-9.]+ ms");

    /* The orbit of 0 is still inside after 200 steps, and a corner starts outside. */
    fsy_image julia = cli_read_image("new/folder/julia.png");
    size_t centre = 3 * (size_t)(julia.height / 2 * julia.width + julia.width / 2);
    assert_true(fsy_image_get(&julia, centre + 1) == 1);
    assert_true(fsy_image_get(&julia, 1) == 0);
}

static void a_sound_driver_passes_in_the_compute_stage(G_GNUC_UNUSED void **state)
{
    assert_six_checks(cli_ok("selftest -stage compute").out, "pass");
}

static void each_check_catches_a_broken_shader(G_GNUC_UNUSED void **state)
{
    copy_shaders();
    edit_shader("shaders/selftest/add.glsl", "texelFetch(second, pixel, 0)",
                "1.00001 * texelFetch(second, pixel, 0)");
    edit_shader("shaders/selftest/turn.glsl", "offset + 0.5,", "offset + 0.5001,");
    edit_shader("shaders/selftest/julia.glsl", "taken < steps", "taken < steps - 1");
    edit_shader("shaders/selftest/scatter.glsl", "round(", "floor(-0.01 + ");
    edit_shader("shaders/filter/convolve.glsl", "return sum;", "return 1.01 * sum;");
    /* The bug that docs/debugging.md plants. */
    edit_shader("shaders/synth/vote.glsl", "- taken", "+ taken");
    assert_six_checks(cli_fails("6 of 6 checks failed", "selftest -shaders shaders").out, "FAIL");
}

static void a_shader_that_does_not_compile_is_named_with_its_line(G_GNUC_UNUSED void **state)
{
    copy_shaders();
    cli_write_file("shaders/selftest/julia.glsl",
                   "// One\n// Two\nvec4 shade(ivec2 pixel) { return nothing; }\n", -1);
    /* CI validates every shader that the tests save. */
    const char *report =
        cli_fails("1 of 6 checks failed", "FRAGSYNTH_SAVE_SHADERS= selftest -shaders shaders").out;
    cli_assert_matches(report,
                       "(?s)\\njulia +FAIL.*shaders/selftest/julia.glsl:3\\D.*\\nsynthesis +pass");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cli_test(devices_gives_version_limits_and_stage),
        cli_test(a_sound_driver_passes_on_plain_gl33),
        cli_test(a_sound_driver_passes_in_the_compute_stage),
        cli_test(each_check_catches_a_broken_shader),
        cli_test(a_shader_that_does_not_compile_is_named_with_its_line),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
