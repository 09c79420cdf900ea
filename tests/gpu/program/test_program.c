/* Shaders from a folder, their errors, and the cache of compiled programs. */
#include "cli/support/cli.h"
#include "gpu/program/source.h"
#include "support/picture.h"

#include <string.h>

#define CACHE "cache/programs"

static void write_shaders(const char *value)
{
    static const char *const wrappers[] = {"cover_vertex", "shade_fragment"};
    for (int i = 0; i < COUNT_OF(wrappers); i++) {
        g_autofree char *path = g_strdup_printf("shaders/stage/%s.glsl", wrappers[i]);
        cli_write_file(path, cli_read_file(cli_source_path(path), NULL), -1);
    }
    g_autofree char *included = g_strdup_printf("\xef\xbb\xbf// A note.\r\n\r\n"
                                                "const float VALUE = %s;\r\n",
                                                value);
    cli_write_file("shaders/value.glsl", included, -1);
    cli_write_file("shaders/fill.glsl",
                   "#include \"value.glsl\"\n"
                   "#include \"value.glsl\"\n"
                   "vec4 shade(ivec2 pixel) { return vec4(VALUE); }\n",
                   -1);
}

typedef struct filling {
    fsy_status status;
    float value;
    uint64_t cached;
} filling;

static filling fill_in_new_session(const char *cache_dir)
{
    fsy_options options = fsy_default_options();
    options.stage = FSY_STAGE_FRAGMENT;
    options.shader_dir = "shaders";
    options.cache_dir = cache_dir;
    fsy_session *session;
    assert_ok(fsy_open(&options, &session));
    filling done = {0};
    gpu_enter(session->gpu);
    gpu_texture *target = gpu_acquire(session->gpu, "filled", 1, 1, GPU_R32F);
    gpu_run(session->gpu, &(gpu_pass){.shader = "fill", .target = target});
    gpu_read(session->gpu, target, &done.value);
    done.status = gpu_leave(session->gpu);
    done.cached = fsy_session_resources(session)->programs_cached;
    fsy_close(session);
    return done;
}

static void assert_fills(const char *cache_dir, float value, bool from_cache)
{
    filling done = fill_in_new_session(cache_dir);
    assert_ok(done.status);
    assert_near(done.value, value, 0);
    assert_int_equal(done.cached, from_cache);
}

static void the_logs_of_other_drivers_are_explained_too(G_GNUC_UNUSED void **state)
{
    const shader_source source = {.files = {"a.glsl", "b.glsl"},
                                  .file_count = 2,
                                  .spans = {{4, 0, 1}, {21, 1, 1}},
                                  .span_count = 2};
    text explained = {0};
    shader_source_explain(&source, "0(32) : error C1008: x\nERROR: 0:10: y\n0:1: z\n", &explained);
    assert_string_equal(explained.chars,
                        "\nshaders/b.glsl:12 : error C1008: x\nshaders/a.glsl:7: y\n0:1: z");
    text_free(&explained);
}

static void an_error_names_its_file_and_line(G_GNUC_UNUSED void **state)
{
    write_shaders("undeclared");
    assert_fails(fill_in_new_session("").status, FSY_GPU_ERROR, "shaders/value.glsl:3");
    write_shaders("1.0");
    cli_write_file("shaders/fill.glsl", "\n#include \"value.glsl\"\n\nfloat a = undeclared;\n", -1);
    assert_fails(fill_in_new_session("").status, FSY_GPU_ERROR, "shaders/fill.glsl:4");
    cli_write_file("shaders/fill.glsl", "#include \"lost.glsl\"\n", -1);
    assert_fails(fill_in_new_session("").status, FSY_BAD_ARGUMENT, "shaders/lost.glsl");
}

static char *only_entry(const char *folder)
{
    assert_int_equal(cli_count_files(folder), 1);
    g_autoptr(GDir) entries = g_dir_open(folder, 0, NULL);
    return g_build_filename(folder, g_dir_read_name(entries), NULL);
}

static void the_cache_serves_the_same_text_only(G_GNUC_UNUSED void **state)
{
    write_shaders("1.0");
    assert_fills(CACHE, 1, false);
    assert_fills(CACHE, 1, true);
    assert_fills("", 1, false);
    write_shaders("2.0");
    assert_fills(CACHE, 2, false);
    assert_int_equal(cli_count_files(CACHE), 2);
    assert_fills("shaders/fill.glsl/not_a_folder", 2, false);
}

static void assert_rebuilt_from(const char *entry, const char *bytes, size_t size)
{
    cli_write_file(entry, bytes, (gssize)size);
    assert_fills(CACHE, 1, false);
    assert_fills(CACHE, 1, true);
}

static void a_damaged_or_foreign_entry_is_rebuilt(G_GNUC_UNUSED void **state)
{
    write_shaders("2.0");
    assert_fills("other", 2, false);
    write_shaders("1.0");
    assert_fills(CACHE, 1, false);
    g_autofree char *entry = only_entry(CACHE), *other = only_entry("other");
    size_t size, other_size;
    const char *sound = cli_read_file(entry, &size), *foreign = cli_read_file(other, &other_size);
    assert_rebuilt_from(entry, foreign, other_size);
    assert_rebuilt_from(entry, sound, 0);
    assert_rebuilt_from(entry, sound, size - 1);
    /* Our format's version, the driver's format, and the binary. */
    const size_t places[] = {0, 4, size / 2};
    for (int i = 0; i < COUNT_OF(places); i++) {
        g_autofree char *damaged = g_memdup2(sound, size);
        damaged[places[i]] ^= 0x10;
        assert_rebuilt_from(entry, damaged, size);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_logs_of_other_drivers_are_explained_too),
        cli_test(an_error_names_its_file_and_line),
        cli_test(the_cache_serves_the_same_text_only),
        cli_test(a_damaged_or_foreign_entry_is_rebuilt),
    };
    /* These shaders, some broken on purpose, are not among those that CI validates. */
    g_unsetenv("FRAGSYNTH_SAVE_SHADERS");
    return cmocka_run_group_tests(tests, NULL, NULL);
}
