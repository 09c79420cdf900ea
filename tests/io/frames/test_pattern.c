#include "io/frames/pattern.h"

#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

static void expands_every_spelling(G_GNUC_UNUSED void **state)
{
    const char *cases[][2] = {
        {"a%04d.png", "a0012.png"},       {"%d", "12"},
        {"a[###].png", "a012.png"},       {"a[#].png", "a12.png"},
        {"a.####.png", "a.0012.png"},     {"%03d/b%d", "012/b12"},
        {"take #2.png", "take #2.png"},   {"my%20dog.png", "my%20dog.png"},
        {"100% %s%n %", "100% %s%n %"},   {"[[##]]", "[12]"},
        {"100%done", "100%done"},         {"50%dark_%04d.png", "50%dark_0012.png"},
        {"%data/%d.png", "%data/12.png"}, {"%dleft.png", "12left.png"},
        {"%d0%b0.png", "%d0%b0.png"},     {"v2%d.png", "v212.png"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *name = pattern_expand(cases[i][0], 12);
        assert_string_equal(name, cases[i][1]);
        assert_int_equal(pattern_has_number(cases[i][0]), !g_str_equal(cases[i][0], name));
    }
}

static int matched(const char *pattern, const char *name)
{
    int number;
    return pattern_match(pattern, name, &number) ? number : NO_FRAME;
}

static void matches_any_padding_and_case(G_GNUC_UNUSED void **state)
{
    assert_int_equal(matched("a%04d.png", "a0012.png"), 12);
    assert_int_equal(matched("a%04d.png", "A12.PNG"), 12);
    assert_int_equal(matched("a1[##]5.png", "a1075.png"), 7);
    assert_int_equal(matched("%d_%d.png", "3_03.png"), 3);
    assert_int_equal(matched("%d_%d.png", "3_4.png"), NO_FRAME);
    assert_int_equal(matched("a%d.png", "a-0.png"), NO_FRAME);
    assert_int_equal(matched("a%d.png", "a.png"), NO_FRAME);
    assert_int_equal(matched("a%d.png", "a1.png~"), NO_FRAME);
    assert_int_equal(matched("a%d.png", "a1"), NO_FRAME);
    assert_int_equal(matched("%d", "99999999999999999999"), NO_FRAME);
}

static void a_pattern_matches_what_it_expands_to(G_GNUC_UNUSED void **state)
{
    const char *texts[] = {"", "a", "_v2", "%", "[", "]", " #", "7", ".png", "é"};
    const char *placeholders[] = {"%d", "%05d", "[#]", "[####]"};
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (int i = 0; i < 2000; i++) {
        g_autofree char *pattern =
            g_strconcat(texts[g_rand_int(random) % G_N_ELEMENTS(texts)],
                        placeholders[g_rand_int(random) % G_N_ELEMENTS(placeholders)],
                        texts[g_rand_int(random) % G_N_ELEMENTS(texts)], NULL);
        int number = g_rand_int_range(random, 0, MAX_FRAME_NUMBER) >> (i % 30);
        number = i % 7 == 0 ? MAX(-number, MIN_FRAME_NUMBER) : number;
        g_autofree char *name = pattern_expand(pattern, number);
        assert_int_equal(matched(pattern, name), number);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(expands_every_spelling),
        cmocka_unit_test(matches_any_padding_and_case),
        cmocka_unit_test(a_pattern_matches_what_it_expands_to),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
