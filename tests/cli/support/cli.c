#define _XOPEN_SOURCE 700 /* for nftw() */

#include "cli/support/cli.h"

#include <ftw.h>
#include <glib/gstdio.h>
#include <math.h>
#include <string.h>
#include <sys/wait.h>

#define MOST_OPEN_FOLDERS 16

static char *checkout, *scratch;
static GPtrArray *kept;

static void *keep(void *block)
{
    g_ptr_array_add(kept, block);
    return block;
}

static void assert_no_error(const GError *error)
{
    if (error)
        fail_msg("%s", error->message);
}

int cli_set_up(G_GNUC_UNUSED void **state)
{
    kept = g_ptr_array_new_with_free_func(g_free);
    checkout = keep(g_get_current_dir());
    scratch = keep(g_dir_make_tmp("fragsynth-test-XXXXXX", NULL));
    return scratch ? g_chdir(scratch) : -1;
}

static int remove_entry(const char *path, G_GNUC_UNUSED const struct stat *status,
                        G_GNUC_UNUSED int kind, G_GNUC_UNUSED struct FTW *walk)
{
    return g_remove(path);
}

int cli_tear_down(G_GNUC_UNUSED void **state)
{
    int failed =
        g_chdir(checkout) || nftw(scratch, remove_entry, MOST_OPEN_FOLDERS, FTW_DEPTH | FTW_PHYS);
    g_ptr_array_unref(kept);
    return failed;
}

const char *cli_source_path(const char *relative)
{
    return keep(g_canonicalize_filename(relative, checkout));
}

const char *cli_program(void)
{
    const char *build = g_getenv("BUILD");
    return cli_source_path(keep(g_build_filename(build ? build : "build", "fragsynth", NULL)));
}

bool cli_is_windows(void)
{
    return g_getenv("WINDOWS_FOLDER") != NULL;
}

/* JSON doubles a backslash, and puts one before a quote. */
static char *keep_printed(char *text)
{
    keep(text);
    if (!cli_is_windows())
        return text;
    g_autoptr(GRegex) backslash = g_regex_new("\\\\{1,2}(?!\")", G_REGEX_RAW, 0, NULL);
    return keep(g_regex_replace_literal(backslash, text, -1, 0, "/", 0, NULL));
}

/* `env` takes the assignments, and then the program. */
static char **command_line(const char *arguments)
{
    g_auto(GStrv) words = NULL;
    g_autoptr(GError) error = NULL;
    g_shell_parse_argv(keep(g_strconcat("env ", arguments, NULL)), NULL, &words, &error);
    assert_no_error(error);
    char **word = words + 1;
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_strv_builder_add(builder, "env");
    while (*word && g_regex_match_simple("^[A-Z_][A-Z0-9_]*=", *word, 0, 0))
        g_strv_builder_add(builder, *word++);
    g_strv_builder_add(builder, cli_program());
    g_strv_builder_addv(builder, (const char **)word);
    return g_strv_builder_end(builder);
}

/* An `expected` status of -1 is any. */
G_GNUC_PRINTF(2, 0) static cli_result run(int expected, const char *format, va_list list)
{
    const char *arguments = keep(g_strdup_vprintf(format, list));
    g_auto(GStrv) words = command_line(arguments);
    g_autoptr(GError) error = NULL;
    char *out = NULL, *err = NULL;
    int status = 0;
    g_spawn_sync(NULL, words, NULL, G_SPAWN_SEARCH_PATH, NULL, NULL, &out, &err, &status, &error);
    assert_no_error(error);
    cli_result result = {WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status),
                         keep_printed(out), keep_printed(err)};
    if (expected >= 0 && result.status != expected)
        fail_msg("fragsynth %s\ngave status %d, not %d:\n%s", arguments, result.status, expected,
                 result.err);
    return result;
}

#define RUN_WITH_ARGUMENTS(result, expected, format)                                               \
    va_list list;                                                                                  \
    va_start(list, format);                                                                        \
    const cli_result result = run(expected, format, list);                                         \
    va_end(list)

cli_result cli_run(const char *format, ...)
{
    RUN_WITH_ARGUMENTS(result, -1, format);
    return result;
}

cli_result cli_ok(const char *format, ...)
{
    RUN_WITH_ARGUMENTS(result, 0, format);
    return result;
}

cli_result cli_fails(const char *pattern, const char *format, ...)
{
    RUN_WITH_ARGUMENTS(result, 1, format);
    cli_assert_matches(result.err, pattern);
    return result;
}

void cli_assert_matches(const char *text, const char *pattern)
{
    if (!g_regex_match_simple(pattern, text, G_REGEX_RAW, 0))
        fail_msg("nothing matches /%s/ in:\n%s", pattern, text);
}

fsy_image cli_image(int width, int height, int channels, fsy_depth depth)
{
    fsy_image image = {width, height, channels, depth, NULL};
    image.pixels = keep(g_malloc0(fsy_image_bytes(&image)));
    return image;
}

fsy_image cli_noise(int width, int height, int channels, fsy_depth depth, uint32_t seed)
{
    fsy_image image = cli_image(width, height, channels, depth);
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    for (size_t i = 0; i < io_sample_count(&image); i++)
        fsy_image_set(&image, i, (float)g_rand_double(random));
    return image;
}

static void make_folder_of(const char *path)
{
    assert_int_equal(g_mkdir_with_parents(keep(g_path_get_dirname(path)), 0777), 0);
}

void cli_write_image(const char *path, fsy_image image)
{
    g_autoptr(GError) error = NULL;
    make_folder_of(path);
    io_write_image(path, &image, &error);
    assert_no_error(error);
}

void cli_write_file(const char *path, const void *bytes, gssize size)
{
    g_autoptr(GError) error = NULL;
    make_folder_of(path);
    g_file_set_contents_full(path, bytes, size, G_FILE_SET_CONTENTS_CONSISTENT, 0666, &error);
    assert_no_error(error);
}

fsy_image cli_read_image(const char *path)
{
    g_autoptr(GError) error = NULL;
    g_auto(fsy_image) image = {0};
    io_read_image(path, &image, &error);
    assert_no_error(error);
    fsy_image copy = image;
    copy.pixels = keep(g_memdup2(image.pixels, fsy_image_bytes(&image)));
    return copy;
}

const char *cli_read_file(const char *path, size_t *size)
{
    g_autoptr(GError) error = NULL;
    char *bytes = NULL;
    g_file_get_contents(path, &bytes, size, &error);
    assert_no_error(error);
    return keep(bytes);
}

bool cli_exists(const char *path)
{
    return g_file_test(path, G_FILE_TEST_EXISTS);
}

int cli_count_files(const char *folder)
{
    g_autoptr(GDir) listing = g_dir_open(folder, 0, NULL);
    int count = 0;
    while (listing && g_dir_read_name(listing))
        count++;
    return count;
}

bool cli_same_files(const char *path, const char *other)
{
    size_t size = 0, other_size = 0;
    const char *bytes = cli_read_file(path, &size);
    const char *other_bytes = cli_read_file(other, &other_size);
    return size == other_size && memcmp(bytes, other_bytes, size) == 0;
}

double cli_distance(fsy_image image, fsy_image other)
{
    assert_int_equal(image.width, other.width);
    assert_int_equal(image.height, other.height);
    assert_int_equal(image.channels, other.channels);
    double sum = 0;
    for (size_t i = 0; i < io_sample_count(&image); i++)
        sum += fabs((double)fsy_image_get(&image, i) - fsy_image_get(&other, i));
    return 255 * sum / (double)io_sample_count(&image);
}
