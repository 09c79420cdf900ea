#include "cli/support/cli.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

static void a_draft_is_unseen_until_committed(G_GNUC_UNUSED void **state)
{
    cli_write_file("a", "old", -1);
    io_draft *abandoned = io_draft_new("a", NULL);
    assert_true(io_draft_append(abandoned, "new", 3, NULL));
    assert_string_equal(cli_read_file("a", NULL), "old");
    io_draft_free(abandoned);
    assert_int_equal(cli_count_files("."), 1);

    assert_true(io_write_file("a", "new", 3, NULL));
    assert_string_equal(cli_read_file("a", NULL), "new");
    assert_int_equal(cli_count_files("."), 1);
}

static void links_and_modes_are_kept(G_GNUC_UNUSED void **state)
{
    cli_write_file("far/a", "old", -1);
    assert_int_equal(chmod("far/a", 0640), 0);
    assert_int_equal(symlink("far/a", "link"), 0);
    assert_int_equal(symlink("b", "far/dangling"), 0);
    assert_true(io_write_file("link", "new", 3, NULL));
    assert_true(io_write_file("far/dangling", "made", 4, NULL));
    assert_true(g_file_test("link", G_FILE_TEST_IS_SYMLINK));
    assert_string_equal(cli_read_file("far/a", NULL), "new");
    assert_string_equal(cli_read_file("far/b", NULL), "made");
    struct stat status;
    assert_int_equal(stat("far/a", &status), 0);
    assert_int_equal(status.st_mode & 0777, 0640);
}

static unsigned mode_of(const char *path)
{
    struct stat status;
    assert_int_equal(stat(path, &status), 0);
    return status.st_mode & 0777;
}

static void no_draft_or_scratch_file_has_more_readers_than_it_needs(G_GNUC_UNUSED void **state)
{
    mode_t mask = umask(027);
    assert_true(io_make_private_folder("above/scratch", NULL));
    g_autoptr(io_draft) draft = io_draft_new_in("above/scratch", "a", NULL);
    assert_true(io_draft_commit(draft, NULL));
    assert_int_equal(mode_of("a"), 0640);
    assert_true(io_write_private_file("a", "new", 3, NULL));
    assert_int_equal(mode_of("a"), 0600);
    g_autoptr(io_draft) second = io_draft_new_in("above", "a", NULL);
    assert_int_equal(mode_of(io_draft_path(second)), 0600);
    assert_int_equal(mode_of("above"), 0750);
    assert_int_equal(mode_of("above/scratch"), 0700);
    umask(mask);
}

static void a_pipe_is_written_in_place(G_GNUC_UNUSED void **state)
{
    assert_int_equal(mkfifo("pipe", 0600), 0);
    assert_true(io_check_writable("pipe", NULL));
    int reader = open("pipe", O_RDONLY | O_NONBLOCK);
    assert_true(io_write_file("pipe", "new", 4, NULL));
    char got[4];
    assert_int_equal(read(reader, got, sizeof got), 4);
    assert_string_equal(got, "new");
    close(reader);
}

static void assert_unwritable(const char *path, const char *pattern)
{
    g_autoptr(GError) error = NULL;
    assert_false(io_check_writable(path, &error));
    cli_assert_matches(error->message, pattern);
}

static void an_unwritable_name_is_found_early(G_GNUC_UNUSED void **state)
{
    cli_write_file("folder/file", "", -1);
    g_autofree char *longest = g_strnfill(255, 'x'), *too_long = g_strnfill(256, 'x');
    assert_true(io_check_writable(longest, NULL));
    assert_unwritable(too_long, "too long");
    assert_unwritable("missing/a.png", "^missing/a.png: .*folder does not exist");
    assert_unwritable("folder", "Is a directory");
    assert_unwritable("new/", "Is a directory");
    assert_unwritable("folder/file/a.png", "Not a directory");
    assert_int_equal(cli_count_files("."), 1);
}

static void reading_stops_at_the_limit(G_GNUC_UNUSED void **state)
{
    const size_t sizes[] = {1, 65535, 65536, 65537, 200000};
    for (size_t i = 0; i < G_N_ELEMENTS(sizes); i++) {
        g_autofree char *text = g_strnfill(sizes[i], 'x');
        cli_write_file("a", text, -1);
        g_autoptr(GBytes) whole = io_read_file("a", sizes[i], NULL);
        assert_int_equal(g_bytes_get_size(whole), sizes[i]);
        assert_string_equal(g_bytes_get_data(whole, NULL), text);
        g_autoptr(GError) error = NULL;
        assert_null(io_read_file("a", sizes[i] - 1, &error));
        cli_assert_matches(error->message, "^a: .*larger than the limit");
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cli_test(a_draft_is_unseen_until_committed),
        cli_test(links_and_modes_are_kept),
        cli_test(a_pipe_is_written_in_place),
        cli_test(an_unwritable_name_is_found_early),
        cli_test(reading_stops_at_the_limit),
        cli_test(no_draft_or_scratch_file_has_more_readers_than_it_needs),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
