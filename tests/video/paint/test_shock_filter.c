/* The passes that join a line where a seam cuts it. */
#include "video/paint/fields.h"

static twin_output twin_tensor(const twin_arguments *arguments, int x, int y)
{
    float_image picture = twin_input(arguments, "picture");
    int size = (int)twin_uniform(arguments, "node_size");
    int left = x * size + (size - 1) / 2, top = y * size + (size - 1) / 2;
    vec4 a = floats_at(picture, left, top), b = floats_at(picture, left + 1, top);
    vec4 c = floats_at(picture, left, top + 1), d = floats_at(picture, left + 1, top + 1);
    vec4 right = 255 * (b - a + d - c) / 2, down = 255 * (c - a + d - b) / 2, sum = {0};
    for (int i = 0; i < 4; i++)
        sum += (vec4){right[i] * right[i] - down[i] * down[i], 2 * right[i] * down[i],
                      right[i] * right[i] + down[i] * down[i]};
    return (twin_output){sum};
}

static void the_tensor_squares_the_gradients_of_all_channels(void **state)
{
    float_image ramp = sloped_floats(SIDE, SIDE, (vec4){0}, (vec4){3, 1} / 255, (vec4){-2} / 255);
    pass_fixture pass = {
        "paint/structure_tensor", WIDTH, HEIGHT, 3, 0, {{{"picture", ramp}}, {{"node_size", {1}}}}};
    expect_pixel(state, pass, 4, 4, (twin_output){{6, -12, 14}});
    for (int size = 1; size <= 4; size *= 2)
        expect_twin(state,
                    with_uniform(with_input(pass, "picture", noise(0, 0.1f)), "node_size", size),
                    twin_tensor, 0.01f, 0);
}

static void lines_and_flat_paint_are_lined_but_grain_and_grades_are_not(void **state)
{
    pass_fixture pass = {
        "paint/linedness",
        CELLS,
        CELLS,
        1,
        0,
        {{{"tensors", flat((vec4){60, -80, 100})}, {"to_luma", flat_cells((vec4){0})}}}};
    expect_pixel(state, pass, 1, 1, (twin_output){{1}});
    expect_pixel(state, with_input(pass, "tensors", ZEROS), 1, 1, (twin_output){{1}});
    expect_pixel(state, with_input(pass, "to_luma", flat_cells((vec4){1})), 1, 1,
                 (twin_output){{0}});
    float_image crossed = ZEROS;
    for (int i = 0; i < SIDE * SIDE; i++)
        crossed.texels[i] = (vec4){i % 2 ? 100 : -100, 0, 100};
    expect_pixel(state, with_input(pass, "tensors", crossed), 1, 1, (twin_output){{0}});
}

static void edge_direction_asks_for_filtering_at_a_seam_in_lined_paint(void **state)
{
    pass_fixture pass = {"paint/edge_direction",
                         SIDE,
                         SIDE,
                         3,
                         0,
                         {{{"tensors", flat((vec4){6000, -8000, 10000})},
                           {"nnf", halves((vec4){9, 0, 0, 1}, (vec4){0})},
                           {"linedness", row_of(0, 0, 0.5f, 0.5f)}},
                          {{"spacing", {1.5}}}}};
    expect_pixel(state, pass, 3, 1, (twin_output){{0.6f, -0.8f, 0.5f}});
    expect_pixel(state, pass, 12, 1, (twin_output){{0.6f, -0.8f, 0}});
    expect_pixel(state, with_input(pass, "tensors", ZEROS), 3, 1, (twin_output){{0, 0, 0.5f}});
}

/* Along upright lines. */
static pass_fixture shock_filter_of(float_image voted)
{
    return (pass_fixture){"paint/shock_filter",
                          SIDE,
                          SIDE,
                          4,
                          0,
                          {{{"voted", voted}, {"directions", flat((vec4){1, 0, 1})}},
                           {NO_ALPHA, {"node_size", {1}}}}};
}

static void the_shock_filter_steepens_an_edge_and_fills_its_notches(void **state)
{
    float_image notched = halves((vec4){0}, (vec4){1});
    pass_fixture soft = shock_filter_of(
        with_column(with_column(halves((vec4){0}, (vec4){1}), 7, (vec4){0.25f}), 8, (vec4){0.75f}));
    assert_between(probe_pixel(state, soft, 7, 5).first[0], -EXACT, 0.22);
    assert_between(probe_pixel(state, soft, 8, 5).first[0], 0.78, 1 + EXACT);
    expect_pixel(state, soft, 6, 5, (twin_output){{0}});
    expect_pixel(state, with_input(soft, "directions", flat((vec4){1})), 7, 5,
                 (twin_output){{0.25f}});
    expect_pixel(state, with_input(soft, "directions", TRUSTED), 7, 5, (twin_output){{0.25f}});
    notched.texels[5 * SIDE + 7][0] = 1;
    assert_between(probe_pixel(state, shock_filter_of(notched), 7, 5).first[0], -EXACT, 0.9);
}

static void the_shock_filter_follows_a_slanting_line(void **state)
{
    float_image falling = ZEROS;
    for (int i = 0; i < SIDE; i++)
        falling.texels[i * SIDE + i][0] = 1;
    pass_fixture along = with_input(shock_filter_of(falling), "directions", flat((vec4){0, -1, 1}));
    pass_fixture against = with_input(along, "directions", flat((vec4){0, 1, 1}));
    assert_true(probe_pixel(state, along, 7, 7).first[0] >
                probe_pixel(state, against, 7, 7).first[0] + 0.05f);
}

static void the_shock_filter_gives_straight_alpha(void **state)
{
    pass_fixture pass =
        with_uniform(shock_filter_of(halves((vec4){0.4f, 0.1f, 0, 0.5f}, (vec4){0})), "alpha", 3);
    expect_pixel(state, pass, 7, 5, (twin_output){{0.8f, 0.2f, 0, 0.5f}});
    expect_pixel(state, pass, 8, 5, (twin_output){{0}});
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        in_both_stages(the_tensor_squares_the_gradients_of_all_channels),
        in_both_stages(lines_and_flat_paint_are_lined_but_grain_and_grades_are_not),
        in_both_stages(edge_direction_asks_for_filtering_at_a_seam_in_lined_paint),
        in_both_stages(the_shock_filter_steepens_an_edge_and_fills_its_notches),
        in_both_stages(the_shock_filter_follows_a_slanting_line),
        in_both_stages(the_shock_filter_gives_straight_alpha),
    };
    return cmocka_run_group_tests(tests, NULL, free_floats);
}
