/* Each pass of the tracker, on a case worked out by hand. */
#include "support/pass_fixture.h"

#include <math.h>

enum { SIDE = 16, CELLS = SIDE / 4, MIDDLE = 8 };

static float_image flat(vec4 value)
{
    return flat_floats(SIDE, SIDE, value);
}

static float_image grey(float levels)
{
    return flat((vec4){levels, levels, levels} / 255);
}

static float_image cells(vec4 value)
{
    return flat_floats(CELLS, CELLS, value);
}

static float_image affine(vec4 for_x, vec4 for_y)
{
    return sloped_floats(2, 1, for_x, for_y - for_x, (vec4){0});
}

#define ONES flat((vec4){1, 1, 1, 1})
#define ZEROS flat((vec4){0})
#define TRUSTED flat((vec4){0, 0, 1})

static const gpu_uniform SIZE = {"size", {SIDE, SIDE}};

static void fill_halve_and_box_mean_average(void **state)
{
    pass_fixture fill = {"filter/fill", 2, 2, 4, 0, {.uniforms = {{"value", {1, 2, 3, 4}}}}};
    expect_pixel(state, fill, 1, 1, (twin_output){{1, 2, 3, 4}});
    pass_fixture halve = {"filter/halve_box", 2, 1, 1, 0, {{{"finer", row_of(0, 8, 16, 0)}}}};
    expect_pixel(state, halve, 0, 0, (twin_output){{4}});
    pass_fixture window = {"track/box_mean",
                           6,
                           1,
                           1,
                           0,
                           {{{"values", row_of(5, 0, 0, 10, 0, 20)}}, {{"direction", {1, 0}}}}};
    expect_pixel(state, window, 2, 0, (twin_output){{3}});
}

static void motion_is_in_nodes_and_knows_what_changed(void **state)
{
    pass_fixture pass = {"track/motion",
                         4,
                         1,
                         4,
                         0,
                         {{{"flow", row_of(2, 2, 2, 2, 2, 2, 1e30f, 1e30f), true},
                           {"occlusion", row_of(0, 0, 0, 0, 1, 1, 0, 0)},
                           {"gradients", row_of(50, 50, 50, 50)},
                           {"last_grey", row_of(0, 50, 90, 50)}},
                          {{"node_size", {2}}}}};
    const vec4 expected[] = {{1, 0, 1, 1}, {1, 0, 1, 0}, {1, 0, 0, 0}, {4, 0, 1, 1}};
    for (int x = 0; x < 4; x++)
        expect_pixel(state, pass, x, 0, (twin_output){expected[x]});
}

static void advection_does_not_interpolate_across_a_seam(void **state)
{
    pass_fixture pass = {
        "track/advect",
        3,
        1,
        1,
        0,
        {{{"field", row_of(10, 11, 90)}, {"motion", row_of(0.25f, 0.25f, 2)}}, {{"spacing", {1}}}}};
    const float expected[] = {10.5f, 11.25f, 92};
    for (int x = 0; x < 3; x++)
        expect_pixel(state, pass, x, 0, (twin_output){{expected[x]}});
}

/* A half turn, whose offsets differ from node to node as much as a seam's might. */
static void advection_follows_paint_that_is_upside_down(void **state)
{
    float_image turned = sloped_floats(SIDE, SIDE, (vec4){15, 15, 1}, (vec4){-2}, (vec4){0, -2});
    pass_fixture pass = {
        "track/advect",
        SIDE,
        SIDE,
        3,
        0,
        {{{"field", turned}, {"motion", flat((vec4){0.25f, -0.4f, 0.5f})}}, {{"spacing", {1}}}}};
    expect_pixel(state, pass, 5, 6, (twin_output){{15 - 10 - 0.25f, 15 - 12 + 0.4f, 0.5f}});
}

static void gain_sums_count_only_what_is_trusted(void **state)
{
    pass_fixture pass = {
        "track/gain_sums",
        2,
        2,
        4,
        4,
        {{{"offsets", flat((vec4){0, 0, 0.5f})}, {"colour", grey(51)}, {"key_colour", grey(102)}},
         {{"zones", {2, 2}}}}};
    expect_pixel(state, pass, 1, 0,
                 (twin_output){{0.1f, 0.1f, 0.1f, 0.5f}, {0.2f, 0.2f, 0.2f, 0.5f}});
}

static void gain_is_the_ratio_that_most_zones_share(void **state)
{
    const vec4 key_sums = {0.4f, 0.4f, 0.4f, 1}, lit = {0.2f, 0.4f, 0.8f, 1};
    const vec4 gain = (lit + 1 / 255.0f) / (key_sums + 1 / 255.0f);
    float_image frame_sums = flat(lit);
    frame_sums.texels[MIDDLE * SIDE + MIDDLE] = (vec4){0.9f, 0, 0, 1};
    vec4 last = {powf(gain[0], 1 / 0.9f), 1, powf(gain[2], 1 / 0.9f)};
    pass_fixture pass = {
        "track/gain",
        SIDE,
        SIDE,
        3,
        0,
        {{{"frame_sums", frame_sums}, {"key_sums", flat(key_sums)}, {"last_gain", flat(last)}}}};
    expect_pixel(state, pass, MIDDLE, MIDDLE, (twin_output){gain});
    pass.arguments = (twin_arguments){
        {{"frame_sums", ZEROS}, {"key_sums", ZEROS}, {"last_gain", flat((vec4){0.5f, 1, 2})}}};
    expect_pixel(state, pass, 0, 0, (twin_output){{powf(0.5f, 0.9f), 1, powf(2, 0.9f)}});
}

static void lucas_kanade_steps_along_the_gradient(void **state)
{
    /* A gradient of 2 levels a node, half a node off. Half the difference counts as shading. */
    const float fit = 1 / (1 + 1 / 40.0f), weight = 16 * fit * fit / 9.2f / 2;
    pass_fixture moments = {
        "track/lucas_kanade_sums",
        CELLS,
        CELLS,
        3,
        2,
        {{{"offsets", ZEROS},
          {"gain", ONES},
          {"gradients", sloped_floats(SIDE, SIDE, (vec4){1, 2}, (vec4){2}, (vec4){0})},
          {"key_gradients", sloped_floats(SIDE, SIDE, (vec4){0, 2}, (vec4){2}, (vec4){0})}}}};
    expect_pixel(state, moments, 1, 1, (twin_output){{4 * weight}, {2 * weight}});

    pass_fixture solve = {"track/lucas_kanade_solve",
                          CELLS,
                          CELLS,
                          3,
                          0,
                          {{{"tensors", cells((vec4){1e4f})}, {"rhs_sums", cells((vec4){5e3f})}},
                           {{"caution", {3}}}}};
    expect_pixel(state, solve, 1, 1, (twin_output){{0.5f, 0, 1}});
    solve.arguments.inputs[1].texels = cells((vec4){-9e4f});
    expect_pixel(state, solve, 1, 1, (twin_output){{-1, 0, 1}});
    solve.arguments.inputs[0].texels = cells((vec4){1e4f, 0, 0, 1e5f});
    expect_pixel(state, solve, 1, 1, (twin_output){{0, 0, 1}});
}

static void a_cell_is_confident_only_if_trusted_and_fitting(void **state)
{
    float_image offsets = flat((vec4){1, 2, 1});
    offsets.texels[0][2] = 0;
    pass_fixture pass = {"track/confidence",
                         CELLS,
                         CELLS,
                         4,
                         0,
                         {{{"offsets", offsets},
                           {"colour", grey(103)},
                           {"key_colour", grey(100)},
                           {"gradients", ZEROS},
                           {"gain", ONES}}}};
    expect_pixel(state, pass, 1, 1, (twin_output){{1, 2, 0.02f, 1}});
    expect_pixel(state, pass, 0, 0, (twin_output){{1, 2, 0, 1}});
    pass.arguments.inputs[1].texels = grey(109);
    expect_pixel(state, pass, 1, 1, (twin_output){{1, 2, 0, 3}});
}

static void fit_ignores_a_subject_and_coasts_without_samples(void **state)
{
    float_image samples = sloped_floats(SIDE, SIDE, (vec4){-0.75f, 3, 1}, (vec4){0.1f}, (vec4){0});
    for (int i = 0; i < 2 * SIDE; i++)
        samples.texels[7 * SIDE + i][1] += 9;
    pass_fixture pass = {"track/fit_affine",
                         2,
                         1,
                         3,
                         0,
                         {{{"samples", samples},
                           {"last_model", affine((vec4){0, 0, 5}, (vec4){0})},
                           {"camera", affine((vec4){0, 0, 2}, (vec4){0, 0, -1})},
                           {"subject", ZEROS}},
                          {SIZE, {"spacing", {1}}}}};
    expect_pixel(state, pass, 0, 0, (twin_output){{1.6f, 0, 0}});
    expect_pixel(state, pass, 1, 0, (twin_output){{0, 0, 3}});
    pass.arguments.inputs[0].texels = ZEROS;
    expect_pixel(state, pass, 0, 0, (twin_output){{0, 0, 7}});
    expect_pixel(state, pass, 1, 0, (twin_output){{0, 0, -1}});
}

static void the_background_is_the_fit_plus_its_interpolated_residual(void **state)
{
    float_image shift = affine((vec4){0, 0, 2}, (vec4){0});
    pass_fixture residual = {
        "track/residual",
        CELLS,
        CELLS,
        3,
        0,
        {{{"cells", cells((vec4){3, 0, 1})}, {"model", shift}, {"subject", ZEROS}}, {SIZE}}};
    expect_pixel(state, residual, 1, 1, (twin_output){{0.25f, 0, 0.25f}});
    pass_fixture push_pull = {
        "filter/push_pull_normalised",
        CELLS,
        CELLS,
        2,
        0,
        {{{"fine", cells((vec4){3, 0, 0.75f})}, {"coarse", cells((vec4){0, 8})}},
         {{"coarse_weight", {0.25}}}}};
    expect_pixel(state, push_pull, 1, 1, (twin_output){{3, 2}});
    pass_fixture recover = {
        "track/background",
        SIDE,
        SIDE,
        3,
        0,
        {{{"model", affine((vec4){SIDE, 0, 2}, (vec4){0})}, {"residual", cells((vec4){0, 1})}},
         {SIZE}}};
    expect_pixel(state, recover, 10, 3, (twin_output){{4.5f, 1, 1}});
}

static void compare_allows_for_the_gain(void **state)
{
    float_image ramp = sloped_floats(SIDE, SIDE, (vec4){0}, (vec4){8, 8, 8} / 255, (vec4){0});
    pass_fixture pass = {"track/compare",
                         SIDE,
                         SIDE,
                         3,
                         0,
                         {{{"advected", ZEROS},
                           {"background", flat((vec4){1})},
                           {"colour", grey(20)},
                           {"key_colour", ramp},
                           {"gradients", flat((vec4){0, 3, 4})},
                           {"gain", flat((vec4){0.5f, 0.5f, 0.5f})},
                           {"stillness", ZEROS}}}};
    expect_pixel(state, pass, 5, 0, (twin_output){{0, 16, 25}});
}

static void expect_trust(void **state, float_image advected, vec4 squares, vec4 expected)
{
    pass_fixture pass = {"track/trust",
                         SIDE,
                         SIDE,
                         3,
                         0,
                         {{{"advected", advected},
                           {"background", flat((vec4){0, 4})},
                           {"motion", TRUSTED},
                           {"model", ZEROS},
                           {"windows", flat(squares)},
                           {"subject", ZEROS},
                           {"stillness", ZEROS}},
                          {{"is_flow_given", {0}}}}};
    expect_pixel(state, pass, MIDDLE, MIDDLE, (twin_output){expected});
}

static void trust_is_harder_to_gain_than_to_keep(void **state)
{
    const float middling = 9 * 1.1f * 1.1f;
    expect_trust(state, TRUSTED, (vec4){middling, 900}, (vec4){0, 0, 1});
    expect_trust(state, ZEROS, (vec4){middling, 900}, (vec4){0, 0, 0.5f});
    expect_trust(state, TRUSTED, (vec4){900, 900}, (vec4){0, 0, 0});
}

static void ties_and_what_was_lost_go_to_the_background(void **state)
{
    expect_trust(state, TRUSTED, (vec4){4, 4}, (vec4){0, 4, 1});
    expect_trust(state, TRUSTED, (vec4){1, 4}, (vec4){0, 0, 1});
    expect_trust(state, TRUSTED, (vec4){900, 4}, (vec4){0, 4, 1});
}

static void paint_stretched_too_far_is_not_trusted(void **state)
{
    float_image doubled =
        sloped_floats(SIDE, SIDE, (vec4){4, 4, 1}, (vec4){-0.5f}, (vec4){0, -0.5f});
    float_image smeared = sloped_floats(SIDE, SIDE, (vec4){6, 0, 1}, (vec4){-0.75f}, (vec4){0});
    expect_trust(state, doubled, (vec4){0, 900}, (vec4){0, 0, 1});
    expect_trust(state, smeared, (vec4){0, 900}, (vec4){0, 0, 0});
}

static void a_layer_is_what_does_not_move_with_the_camera(void **state)
{
    pass_fixture pass = {"track/layers",
                         SIDE,
                         SIDE,
                         1,
                         0,
                         {{{"motion", flat((vec4){6, 0, 1})},
                           {"camera", affine((vec4){0, 0, 6}, (vec4){0})},
                           {"last", ONES}},
                          {{"memory", {0.25}}}}};
    expect_pixel(state, pass, 3, 3, (twin_output){{0.25f}});
    pass.arguments.inputs[0].texels = ZEROS;
    expect_pixel(state, pass, 3, 3, (twin_output){{1}});
}

static void gain_shows_about_mid_grey(void **state)
{
    pass_fixture pass = {
        "track/views",
        SIDE,
        SIDE,
        3,
        1,
        {{{"gain", flat((vec4){1, 4, 0.5f})}, {"offsets", flat((vec4){7, 7, 0.25f})}}}};
    expect_pixel(state, pass, 3, 3, (twin_output){{0.5f, 1, 0.25f}, {0.25f}});
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        in_both_stages(fill_halve_and_box_mean_average),
        in_both_stages(motion_is_in_nodes_and_knows_what_changed),
        in_both_stages(advection_does_not_interpolate_across_a_seam),
        in_both_stages(advection_follows_paint_that_is_upside_down),
        in_both_stages(gain_sums_count_only_what_is_trusted),
        in_both_stages(gain_is_the_ratio_that_most_zones_share),
        in_both_stages(lucas_kanade_steps_along_the_gradient),
        in_both_stages(a_cell_is_confident_only_if_trusted_and_fitting),
        in_both_stages(fit_ignores_a_subject_and_coasts_without_samples),
        in_both_stages(the_background_is_the_fit_plus_its_interpolated_residual),
        in_both_stages(compare_allows_for_the_gain),
        in_both_stages(trust_is_harder_to_gain_than_to_keep),
        in_both_stages(ties_and_what_was_lost_go_to_the_background),
        in_both_stages(paint_stretched_too_far_is_not_trusted),
        in_both_stages(a_layer_is_what_does_not_move_with_the_camera),
        in_both_stages(gain_shows_about_mid_grey),
    };
    return cmocka_run_group_tests(tests, NULL, free_floats);
}
