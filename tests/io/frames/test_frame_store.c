#include "cli/support/cli.h"
#include "io/frames/frame_store.h"

enum { SIDE = 10, PICTURE_BYTES = SIDE * SIDE * 3 };

static bool is_kept(frame_store *store, const char *path, fsy_image expected)
{
    g_auto(fsy_image) image = {0};
    bool was_kept;
    g_auto(io_tags) tags = {0};
    assert_true(frame_store_read(store, path, &image, &tags, &was_kept, NULL));
    assert_int_equal(fsy_image_bytes(&image), fsy_image_bytes(&expected));
    assert_memory_equal(image.pixels, expected.pixels, fsy_image_bytes(&expected));
    return was_kept;
}

static void what_fits_is_decoded_once_until_it_changes(G_GNUC_UNUSED void **state)
{
    enum { FITTING = 11, COUNT = 13 };
    frame_store *store = frame_store_new((int64_t)FITTING * PICTURE_BYTES);
    frame_store_place(store, ".");
    for (int pass = 0; pass < 2; pass++) {
        for (uint32_t i = 0; i < COUNT; i++) {
            g_autofree char *path = g_strdup_printf("%u.png", i);
            fsy_image image = cli_noise(SIDE, SIDE, 3, FSY_U8, i);
            if (pass == 0)
                cli_write_image(path, image);
            assert_int_equal(is_kept(store, path, image), pass == 1 && i < FITTING);
        }
    }
    fsy_image repainted = cli_noise(SIDE, SIDE, 3, FSY_U8, COUNT);
    cli_write_image("0.png", repainted);
    assert_false(is_kept(store, "0.png", repainted));
    assert_int_equal(cli_count_files("."), COUNT);
    frame_store_free(store);
}

static void a_folder_that_takes_no_files_only_costs_time(G_GNUC_UNUSED void **state)
{
    frame_store *store = frame_store_new(INT64_MAX);
    frame_store_place(store, "absent");
    fsy_image image = cli_noise(SIDE, SIDE, 3, FSY_U8, 1);
    cli_write_image("a.png", image);
    assert_false(is_kept(store, "a.png", image));
    assert_false(is_kept(store, "a.png", image));
    frame_store_free(store);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cli_test(what_fits_is_decoded_once_until_it_changes),
        cli_test(a_folder_that_takes_no_files_only_costs_time),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
