/* Each pass of roto, on a case worked out by hand. */
#include "subject/sheets.h"
#include "video/roto/matte.h"

static const float RED_AND_DARK_BLUE[FSY_MAX_OBJECTS][3] = {{1, 0, 0}, {0}, {0, 0, 0.5f}};

static void a_key_s_hue_names_the_object_and_its_shade_the_cover(void **state)
{
    float_image key = pair_of((vec4){0, 0, 0.5f, 0.5f}, (vec4){1, 0, 0, 1});
    gpu_uniform drawn = {"drawn", .array = RED_AND_DARK_BLUE[0]};
    pass_fixture seed = {"roto/seed",
                         1,
                         1,
                         1,
                         4,
                         {{{"key", key}},
                          {{"channels", {4}},
                           {"is_cutout"},
                           {"is_merged"},
                           drawn,
                           {"object", {2}},
                           {"scale", {2}}}}};
    expect_pixel(state, seed, 0, 0, (twin_output){{0.25f}});
    pass_fixture overlay = {
        "roto/overlay",
        2,
        1,
        4,
        0,
        {{{"key", key}, {"matte", flat((vec4){0, 1, 0, 1})}},
         {{"channels", {4}}, {"is_cutout"}, {"is_merged"}, drawn, {"opacity", {1}}}}};
    expect_pixel(state, overlay, 0, 0, (twin_output){{0, 0.5f, 0.25f, 1}});
}

static void the_more_confident_walk_and_object_win(void **state)
{
    pass_fixture blend = {
        "roto/blend_walks",
        1,
        1,
        1,
        0,
        {{{"probability", row_of(0.2f)}, {"later", row_of(0.9f)}}, {{"later_share", {0.5}}}}};
    expect_pixel(state, blend, 0, 0, (twin_output){{0.6f}});
    pass_fixture assign = {
        "roto/assign",
        2,
        1,
        2,
        0,
        {{{"labels", flat((vec4){0.7f, 1})}, {"probability", row_of(0.6f, 0.8f)}},
         {{"label", {2}}}}};
    expect_pixel(state, assign, 0, 0, (twin_output){{0.7f, 1}});
    expect_pixel(state, assign, 1, 0, (twin_output){{0.8f, 2}});
}

static void boundaries_find_the_nearest_other_label(void **state)
{
    pass_fixture row = {
        "roto/boundaries",
        6,
        1,
        3,
        0,
        {{{"labels", sloped_floats(6, 1, (vec4){0.9f, 3}, (vec4){-0.15f}, (vec4){0})}}}};
    expect_pixel(state, row, 1, 0, (twin_output){{3 * LEVEL, 0, 0.5f}});
    expect_pixel(state, row, 3, 0, (twin_output){{0, 3 * LEVEL, 0.125f}});
    expect_pixel(state, row, 5, 0, (twin_output){{0, 0, 1}});
}

static void a_mixed_pixel_gets_its_share_of_each_side(void **state)
{
    const float colours[1 + FSY_MAX_OBJECTS][4] = {{0}, {1, 0, 0, 1}};
    float_image boundaries = blank_floats(8, 1), sides = row_of(1, 1, 1, 1, 0, 0, 0, 0);
    for (int x = 0; x < 8; x++)
        boundaries.texels[x] = x < 4 ? (vec4){LEVEL, 0, 1} : (vec4){0, LEVEL, 1};
    pass_fixture row = {"roto/matte",
                        8,
                        1,
                        4,
                        0,
                        {{{"frame", row_of(1, 1, 1, 0.7f, 0.3f, 0, 0, 1)},
                          {"boundaries", boundaries, true},
                          {"shrunk", sides, true}},
                         {{"colours", .array = colours[0]}, {"scale", {1}}}}};
    expect_pixel(state, row, 3, 0, (twin_output){{0.75f, 0, 0, 0.75f}});
    expect_pixel(state, row, 4, 0, (twin_output){{0.25f, 0, 0, 0.25f}});
    expect_pixel(state, row, 7, 0, (twin_output){{0}}); /* alike in colour, but too far */
}

static void the_shaders_have_the_host_s_constants(void **state)
{
    (void)state;
    expect_shader_constant("roto/common", "MAX_OBJECTS", FSY_MAX_OBJECTS);
    expect_shader_constant("roto/boundaries", "BOUNDARY_RADIUS", ROTO_BOUNDARY_RADIUS);
    expect_shader_constant("roto/matte", "WINDOW_RADIUS", ROTO_WINDOW_RADIUS);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        in_both_stages(a_key_s_hue_names_the_object_and_its_shade_the_cover),
        in_both_stages(the_more_confident_walk_and_object_win),
        in_both_stages(boundaries_find_the_nearest_other_label),
        in_both_stages(a_mixed_pixel_gets_its_share_of_each_side),
        cmocka_unit_test(the_shaders_have_the_host_s_constants),
    };
    return cmocka_run_group_tests(tests, NULL, free_floats);
}
