#include "io/frames/numbering.h"

#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

/* Of the first of the names, which have a slash between them, in a folder with the rest. */
static name_number read_first(const char *listing, int *number)
{
    g_auto(GStrv) words = g_strsplit(listing, "/", -1);
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    for (char **word = words; *word; word++)
        g_ptr_array_add(names, *word);
    g_autoptr(numbering) folder = numbering_new(names);
    return number_in_name(words[0], folder, number);
}

static void assert_all_read_as(int expected, const char *const *listings)
{
    for (; *listings; listings++) {
        int number = 0;
        if (read_first(*listings, &number) != NAME_HAS_NUMBER || number != expected)
            fail_msg("%s gives %d, not %d", *listings, number, expected);
    }
}

static void the_last_number_before_the_extension_counts(G_GNUC_UNUSED void **state)
{
    assert_all_read_as(12, (const char *[]){"12.png", "s3_t4_0012.jp2", "f-12 final.png",
                                            "a.000000000000012.png", "sh010_v2.0012.exr", "v12.png",
                                            "cam2_uv12.png", "cam2_v_12.png", "cam2_v0012.png",
                                            "take (12).png", "0001-12.png", "a - 12.png", NULL});
}

static void versions_copies_and_seeds_do_not(G_GNUC_UNUSED void **state)
{
    assert_all_read_as(12, (const char *[]){"key_0012_v2.png", "12V003.png", "k12-rev 3 final.png",
                                            "k12 copy 2.png", "key_0012 (1).png", "12(1).png",
                                            "k0012_v2 (1).png", "k12 (1).png/k12.png",
                                            "00012-3141592653.png", NULL});
}

static void nor_does_a_remark_after_a_padded_number(G_GNUC_UNUSED void **state)
{
    assert_all_read_as(12, (const char *[]){"key_0012_final2.png", "k0012-Edit-2.jpg",
                                            "k0012@2x.png", "k_0012_4K.png", "0012_1920x1080.png",
                                            "k0012_v003_take2.png", "key_0012 2.png/key_0001.png",
                                            "0012-2.png/0030.png", NULL});
    assert_all_read_as(2, (const char *[]){"sh010 2.png", "sh010_2.png/sh010_9.png",
                                           "sh010_final2.png/sh010_final1.png/sh010_final3.png",
                                           "sh010_final0002.png", "sh010_002.png/sh020.png", NULL});
}

static void brackets_may_number_a_whole_folder(G_GNUC_UNUSED void **state)
{
    assert_all_read_as(12, (const char *[]){"take2 (12).png/take2 (13).png",
                                            "IMG_0042 (12).jpg/IMG_0042 (1).jpg/IMG_0042 (2).jpg",
                                            NULL});
    int number;
    assert_int_equal(read_first("take2 (12).png", &number), NAME_IS_AMBIGUOUS);
}

static void a_dash_is_a_sign_only_where_it_parts_nothing(G_GNUC_UNUSED void **state)
{
    assert_all_read_as(-12, (const char *[]){"-12.png", "shot.-012.exr", "shot_-0012_v2.png",
                                             "shot--012.png/shot-0000.png", "f-012.png/f0000.png",
                                             NULL});
    assert_all_read_as(12, (const char *[]){"f-012.png/f-013.png", "f_-012.png/f_-000.png", NULL});
}

static void some_names_give_no_frame(G_GNUC_UNUSED void **state)
{
    int number;
    assert_int_equal(number_in_name("key.jp2", NULL, &number), NAME_HAS_NO_NUMBER);
    assert_int_equal(number_in_name("20240101123456.png", NULL, &number), NAME_NUMBER_TOO_LARGE);
    assert_int_equal(number_in_name("a.-1000000.png", NULL, &number), NAME_NUMBER_TOO_LARGE);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_last_number_before_the_extension_counts),
        cmocka_unit_test(versions_copies_and_seeds_do_not),
        cmocka_unit_test(nor_does_a_remark_after_a_padded_number),
        cmocka_unit_test(brackets_may_number_a_whole_folder),
        cmocka_unit_test(a_dash_is_a_sign_only_where_it_parts_nothing),
        cmocka_unit_test(some_names_give_no_frame),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
