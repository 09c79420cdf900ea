/* The passes that read an earlier revision's checkpoint. */
#include "video/paint/fields.h"

static void old_source_coordinates_become_offsets(void **state)
{
    pass_fixture pass = {
        "paint/migrate",
        SIDE,
        SIDE,
        3,
        0,
        {{{"sources", flat((vec4){16, 8})}}, {{"node_size", {2}}, {"trust", {0.5}}}}};
    expect_pixel(state, pass, 3, 1, (twin_output){{5, 3, 0.5f}});
    /* A node beyond the last pixel takes that pixel's offset. */
    expect_pixel(state, pass, 8, 1, (twin_output){{0.5f, 3, 0.5f}});
}

static void the_subject_is_where_its_paint_is_shown(void **state)
{
    pass_fixture pass = {
        "paint/migrate_matte",
        SIDE,
        SIDE,
        1,
        0,
        {{{"nnf", flat((vec4){2.5f})}, {"key_matte", halves((vec4){0}, (vec4){1})}}}};
    for (int x = 4; x <= 6; x++)
        expect_pixel(state, pass, x, 3, (twin_output){{(float)(x - 4) / 2}});
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        in_both_stages(old_source_coordinates_become_offsets),
        in_both_stages(the_subject_is_where_its_paint_is_shown),
    };
    return cmocka_run_group_tests(tests, NULL, free_floats);
}
