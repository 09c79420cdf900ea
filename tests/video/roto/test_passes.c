/* Each pass of roto, on a case worked out by hand. */
#include "subject/sheets.h"
#include "video/roto/matte.h"
#include "video/roto/specks.h"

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
    pass_fixture blend = {"roto/blend_walks",
                          1,
                          1,
                          1,
                          0,
                          {{{"probability", row_of(0.2f)}, {"later", row_of(0.9f)}},
                           {{"errs_large"}, {"later_share", {0.5}}}}};
    expect_pixel(state, blend, 0, 0, (twin_output){{0.6f}});
    blend.arguments.uniforms[0].value[0] = 1;
    expect_pixel(state, blend, 0, 0, (twin_output){{0.9f}});
    pass_fixture assign = {
        "roto/assign",
        2,
        1,
        3,
        0,
        {{{"labels", flat((vec4){0.3f, 1, 0.3f})}, {"probability", row_of(0.25f, 0.8f)}},
         {{"is_tight", {0}}, {"label", {2}}}}};
    expect_pixel(state, assign, 0, 0, (twin_output){{0.55f, 1, 0.3f}});
    expect_pixel(state, assign, 1, 0, (twin_output){{1, 2, 0.8f}});
    assign.arguments.uniforms[0].value[0] = 1;
    expect_pixel(state, assign, 0, 0, (twin_output){{0.3f + 1 / 7.0f, 1, 0.3f}});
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

static void strokes_spread_as_far_as_no_edge_stops_them(void **state)
{
    const float colours[1 + FSY_MAX_OBJECTS][4] = {{0}, {1, 0, 0, 1}, {0, 0, 1, 1}};
    float_image strokes = blank_floats(4, 1);
    strokes.texels[0] = (vec4){0.9f, 0.1f, 0, 1};
    strokes.texels[1] = (vec4){0, 0, 1, 1};
    strokes.texels[2] = (vec4){0.1f, 0, 0, 1};
    pass_fixture costs = {
        "roto/stroke_costs",
        4,
        1,
        3,
        1,
        {{{"strokes", strokes}, {"colour", row_of(0, 14 * LEVEL, 14 * LEVEL, 14 * LEVEL)}},
         {{"channels", {4}},
          {"scale", {1}},
          {"colours", .array = colours[0]},
          {"count", {2}},
          {"object"}}}};
    expect_pixel(state, costs, 0, 0, (twin_output){{0, 8, 1}, {1e4f}});
    expect_pixel(state, costs, 1, 0, (twin_output){{1e4f, 1, 1}, {0}}); /* another object's */
    expect_pixel(state, costs, 2, 0, (twin_output){{1e4f, 1, 1}, {0}}); /* black */
    expect_pixel(state, costs, 3, 0, (twin_output){{1e4f, 1, 1}, {1e4f}});
    pass_fixture apply = {"roto/apply_strokes",
                          3,
                          1,
                          1,
                          2,
                          {{{"probability", flat((vec4){0.4f})},
                            {"to_adding", row_of(5, 5, 11)},
                            {"to_taking", row_of(6, 4, 12)}},
                           {{"reach", {10}}}}};
    expect_pixel(state, apply, 0, 0, (twin_output){{1}, {0}});
    expect_pixel(state, apply, 1, 0, (twin_output){{0}, {1}});
    expect_pixel(state, apply, 2, 0, (twin_output){{0.4f}, {2}});
}

static void a_ring_dilates_or_erodes(void **state)
{
    pass_fixture row = {
        "roto/dilate",
        7,
        1,
        1,
        0,
        {{{"matte", row_of(0, 0, 0, 0.5f, 1, 1, 1)}}, {{"opacity", {1}}, {"radius", {2}}}}};
    expect_pixel(state, row, 0, 0, (twin_output){{0}});
    expect_pixel(state, row, 1, 0, (twin_output){{0.5f}});
    row.arguments.uniforms[0].value[0] = -1;
    expect_pixel(state, row, 5, 0, (twin_output){{0.5f}});
    expect_pixel(state, row, 6, 0, (twin_output){{1}});
}

static void a_lasso_errs_large(void **state)
{
    pass_fixture key = {"roto/lasso",
                        3,
                        1,
                        1,
                        0,
                        {{{"drawn", row_of(0, 1, 1)}, {"refined", row_of(0, 0.1f, 0.9f)}}}};
    expect_pixel(state, key, 0, 0, (twin_output){{0}});
    expect_pixel(state, key, 1, 0, (twin_output){{0.5f}});
    expect_pixel(state, key, 2, 0, (twin_output){{0.9f}});
    pass_fixture cover = {"roto/err_large",
                          3,
                          1,
                          1,
                          0,
                          {{{"motion", flat((vec4){0, 0, 1, 1})},
                            {"camera", flat((vec4){0, 0, 0.1f})},
                            {"widened", row_of(0, 0.3f, 0.45f)}},
                           {{"velocity", {4}}}}};
    for (int x = 0; x < 3; x++)
        expect_pixel(state, cover, x, 0, (twin_output){{0.5f * (float)x}});
    cover.arguments.inputs[0].texels = flat((vec4){4, 0, 1, 1});
    expect_pixel(state, cover, 0, 0, (twin_output){{1}});
    cover.arguments.inputs[1].texels = flat((vec4){0}); /* far from the object */
    expect_pixel(state, cover, 0, 0, (twin_output){{0}});
}

static void only_small_unsure_islands_and_holes_are_specks(void **state)
{
    enum {
        SIDE = 40,
        HOLE = 5 * SIDE + 5,
        GAP = 5 * SIDE + 9,
        ISLAND = 9 * SIDE + 25,
        DOT = 20 * SIDE + 25
    };
    uint8_t texels[SIDE * SIDE];
    for (int i = 0; i < SIDE * SIDE; i++)
        texels[i] = i % SIDE < 20 ? 200 : 0;
    texels[HOLE] = 60;
    texels[GAP] = 0;
    texels[ISLAND] = texels[ISLAND + 1] = 200;
    texels[DOT] = 255;
    assert_true(roto_find_specks(texels, SIDE, SIDE));
    for (int i = 0; i < SIDE * SIDE; i++)
        assert_int_equal(texels[i], i == HOLE || i == ISLAND || i == ISLAND + 1 ? 255 : 0);
    pass_fixture pass = {"roto/despeckle",
                         2,
                         1,
                         2,
                         0,
                         {{{"labels", flat((vec4){0.25f, 3})}, {"specks", row_of(0, 1)}}}};
    expect_pixel(state, pass, 0, 0, (twin_output){{0.25f, 3}});
    expect_pixel(state, pass, 1, 0, (twin_output){{0.75f, 3}});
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
        in_both_stages(strokes_spread_as_far_as_no_edge_stops_them),
        in_both_stages(a_ring_dilates_or_erodes),
        in_both_stages(a_lasso_errs_large),
        in_both_stages(only_small_unsure_islands_and_holes_are_specks),
        cmocka_unit_test(the_shaders_have_the_host_s_constants),
    };
    return cmocka_run_group_tests(tests, NULL, free_floats);
}
