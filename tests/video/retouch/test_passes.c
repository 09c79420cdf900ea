/* Each pass of a retouch, on a case worked out by hand. */
#include "support/pass_fixture.h"

enum { SIDE = 16, CELLS = SIDE / 4, MIDDLE = 8 };

#define NODES(...) flat_floats(SIDE, SIDE, (vec4){__VA_ARGS__})
#define MESH(...) flat_floats(CELLS, CELLS, (vec4){__VA_ARGS__})
#define GREY(levels) NODES((levels) / 255.0f, (levels) / 255.0f, (levels) / 255.0f)
#define NO_FIT flat_floats(2, 1, (vec4){0})

/* Adds windows that are the frame itself, and an edit that is not turned. */
static pass_fixture in_place(pass_fixture pass)
{
    const gpu_uniform usual[] = {{"key_window", {0, 0, 1}},
                                 {"last_window", {0, 0, 1}},
                                 {"window", {0, 0, 1}},
                                 {"jacobian", {1, 0, 0, 1}}};
    gpu_uniform *next = pass.arguments.uniforms;
    while (next->name)
        next++;
    for (int i = 0; i < COUNT_OF(usual); i++)
        next[i] = usual[i];
    return pass;
}

static void a_window_averages_the_pixels_of_a_node(void **state)
{
    pass_fixture pass = {
        "retouch/crop",
        2,
        1,
        4,
        0,
        {{{"footage", row_of(0, 2, 4, 8, 16, 32)}}, {{"window", {2, 0, 2}}, {"channels", {1}}}}};
    expect_pixel(state, pass, 0, 0, (twin_output){{6, 6, 6, 1}});
}

static void the_tracker_locates_a_cell_or_else_the_flow_does(void **state)
{
    const float flat_and_near = 0.15f * 1.01f;
    pass_fixture pass = in_place((pass_fixture){"retouch/measure_steps",
                                                CELLS,
                                                CELLS,
                                                3,
                                                0,
                                                {{{"offsets", NODES(-1, 0, 1)},
                                                  {"visibility", NODES(0)},
                                                  {"mesh", MESH(0)},
                                                  {"support", MESH(1)},
                                                  {"key_slopes", NODES(0)},
                                                  {"onward", NODES(1)},
                                                  {"motion", NODES(-1, 0, 1, 1)},
                                                  {"camera", NO_FIT},
                                                  {"holdout", NODES(0)},
                                                  {"last_holdout", NODES(0)}},
                                                 {{"speed"}}}});
    expect_pixel(state, pass, 1, 1, (twin_output){{1 / 1.002f, 0, 1.002f * flat_and_near}});
    pass_fixture covered = pass;
    covered.arguments.inputs[8].texels = NODES(1);
    expect_pixel(state, covered, 1, 1, (twin_output){{0, 0, 0.002f * flat_and_near}});
    pass.arguments.inputs[0].texels = NODES(-5, 0, 0);
    expect_pixel(state, pass, 1, 1, (twin_output){{0.25f / 0.252f, 0, 0.252f * flat_and_near}});
    pass.arguments.inputs[1].texels = NODES(1);
    expect_pixel(state, pass, 1, 1, (twin_output){{0, 0, 0.002f * flat_and_near}});
}

static void the_mesh_resists_strays_and_keeps_a_slope(void **state)
{
    pass_fixture aim = {"retouch/mesh_targets",
                        CELLS,
                        CELLS,
                        3,
                        0,
                        {{{"mesh", MESH(1)}, {"steps", MESH(0.7f, 0, 0.08f)}, {"fit", NO_FIT}},
                         {{"key_window", {0, 0, 2}}, {"speed", {2}}}}};
    expect_pixel(state, aim, 1, 1, (twin_output){{1 + 2 + 2 * 0.35f, 0, 0.04f}});
    float_image targets =
        sloped_floats(CELLS, CELLS, (vec4){1, 0, 1}, (vec4){0.5f}, (vec4){0, 0.25f});
    targets.texels[CELLS - 1] = (vec4){99, 99, 0};
    pass_fixture bend = in_place(
        (pass_fixture){"retouch/fit_mesh",
                       CELLS,
                       CELLS,
                       2,
                       1,
                       {{{"targets", targets}, {"gain", MESH(0.5f)}, {"any_nodes", NODES(0)}}}});
    expect_pixel(state, bend, 0, 3, (twin_output){{1, 0.75f}, {0.5f}});
    expect_pixel(state, bend, 3, 0, (twin_output){{2.5f, 0}, {0.5f}});
}

static void the_frame_is_brought_back_to_the_key(void **state)
{
    pass_fixture pass = in_place(
        (pass_fixture){"retouch/rectify",
                       SIDE,
                       SIDE,
                       4,
                       4,
                       {{{"mesh", MESH(2)},
                         {"last_mesh", MESH(1)},
                         {"light", MESH(0.5f, 1, 1)},
                         {"colour", sloped_floats(SIDE, SIDE, (vec4){0}, (vec4){0.01f}, (vec4){0})},
                         {"motion", NODES(-3)},
                         {"offsets", NODES(-2, 0, 1)}}}});
    expect_pixel(state, pass, MIDDLE, MIDDLE, (twin_output){{0.2f, 0, 0, 1}, {-2, 0, 1, 0}});
    expect_pixel(state, pass, SIDE - 1, MIDDLE, (twin_output){{0.3f, 0, 0, -1}, {-2, 0, 1, 0}});
}

static void occlusion_cues_are_colour_origin_and_slip(void **state)
{
    pass_fixture pass = in_place((pass_fixture){"retouch/occlusion_cues",
                                                SIDE,
                                                SIDE,
                                                3,
                                                2,
                                                {{{"slips", NODES(0)},
                                                  {"visibility", NODES(0)},
                                                  {"rectified", GREY(112)},
                                                  {"key_colour", GREY(90)},
                                                  {"appearance", GREY(100)},
                                                  {"light", MESH(1, 1, 1)},
                                                  {"support", MESH(1)}}}});
    twin_output expected = {{0.5f, 0, 0}, {22 / 255.0f, 114 / 92.0f}};
    expect_pixel(state, pass, MIDDLE, MIDDLE, expected);
    pass.arguments.inputs[0].texels = NODES(2);
    pass.arguments.inputs[1].texels = NODES(0.5f);
    expected.first = (vec4){0.5f, 0.5f, 1};
    expect_pixel(state, pass, MIDDLE, MIDDLE, expected);
}

static void only_what_came_from_outside_hides_and_a_shadow_darkens(void **state)
{
    pass_fixture pass = {"retouch/occlusion_mask",
                         SIDE,
                         SIDE,
                         4,
                         1,
                         {{{"cues", NODES(1, 1)},
                           {"ratios", NODES(32 / 255.0f, 0.25f, 1)},
                           {"rectified", GREY(50)},
                           {"appearance", GREY(100)}}}};
    expect_pixel(state, pass, MIDDLE, MIDDLE, (twin_output){{1, 0, 0.5f, 0}, {100 / 255.0f}});
    pass.arguments.inputs[0].texels = NODES(1, 0);
    expect_pixel(state, pass, MIDDLE, MIDDLE, (twin_output){{0, 0, 0.5f, 0}, {95 / 255.0f}});
    pass.arguments.inputs[0].texels = NODES(1, 1, 0, 1);
    expect_pixel(state, pass, MIDDLE, MIDDLE, (twin_output){{0, 0, 0.5f, 0.75f}, {100 / 255.0f}});
}

static void a_region_is_moved_lit_and_mapped(void **state)
{
    const gpu_uniform centre = {"centre", {MIDDLE, MIDDLE, 3}}, box = {"box", {4, 4, 8, 8}};
    pass_fixture lay = in_place((pass_fixture){
        "retouch/warp_edit",
        SIDE,
        SIDE,
        4,
        2,
        {{{"mesh", MESH(3)},
          {"visibility", NODES(0.5f)},
          {"light", MESH(0.25f, 1, 1)},
          {"edit", sloped_floats(8, 8, (vec4){0, 0, 0, 1}, (vec4){0.1f}, (vec4){0, 0.1f})}},
         {centre,
          box,
          {"weight", {0.5}},
          {"relight", {0.5}},
          {"side", {1}},
          {"frame_size", {SIDE, SIDE}}}}});
    expect_pixel(state, lay, 11, 6, (twin_output){{0.25f * 0.5f * 0.4f, 0.25f * 0.2f, 0, 0.25f}});
    expect_pixel(state, lay, 1, 6, (twin_output){{0}, {0, 1}});
    pass_fixture uv_map = in_place((pass_fixture){"retouch/uv_map",
                                                  SIDE,
                                                  SIDE,
                                                  4,
                                                  0,
                                                  {{{"mesh", MESH(3)},
                                                    {"visibility", NODES(0, 0.5f, 0.25f)},
                                                    {"support", MESH(1)},
                                                    {"last", NODES(7)}},
                                                   {centre, box}}});
    expect_pixel(state, uv_map, 11, 6, (twin_output){{-3, 0, 0.5f, 0.25f}});
    expect_pixel(state, uv_map, 1, 6, (twin_output){{7}});
    pass_fixture map = {"retouch/output_pass",
                        SIDE,
                        SIDE,
                        2,
                        0,
                        {{{"uv_map", NODES(-3, 0, 0.5f, 0.25f)}}, {{"pass", {FSY_PASS_STMAP}}}}};
    expect_pixel(state, map, 11, 6, (twin_output){{8.5f / SIDE, 9.5f / SIDE}});
}

static void sides_are_joined_and_laid_over_the_footage(void **state)
{
    pass_fixture join = {"retouch/blend_keys",
                         1,
                         1,
                         4,
                         0,
                         {{{"sides", NODES(0)}, {"sums", NODES(0.1f, 0, 0, 0.25f)}},
                          {{"are_fixes"}, {"weights", {0.75, 0.25}}, {"opacities", {1, 0.5}}}}};
    expect_pixel(state, join, 0, 0, (twin_output){{0.4f, 0, 0, 0.25f}});
    join.arguments.inputs[0].texels = NODES(1);
    expect_pixel(state, join, 0, 0, (twin_output){{0.4f, 0, 0, 1}});
    join.arguments.inputs[0].texels = NODES(0, 0, 0.3f, 1);
    join.arguments.uniforms[0].value[0] = 1;
    expect_pixel(state, join, 0, 0, (twin_output){{0.4f, 0, 0, 0.5f}});
    pass_fixture over = {
        "retouch/over",
        1,
        1,
        4,
        0,
        {{{"layer", NODES(1, 0, 0, 0.25f)}, {"footage", NODES(0.2f, 0.4f, 0, 0.5f)}},
         {{"adds_alpha"}, {"is_grey"}, {"is_alone"}}}};
    expect_pixel(state, over, 0, 0, (twin_output){{0.4f, 0.3f, 0, 0.5f}});
    over.arguments.uniforms[0].value[0] = 1;
    expect_pixel(state, over, 0, 0, (twin_output){{0.52f, 0.24f, 0, 0.625f}});
}

static void the_shutter_is_the_blur_that_explains_the_frame(void **state)
{
    const gpu_uniform count = {"shutter_count", {5}};
    pass_fixture errors = {"retouch/blur_errors",
                           5,
                           32,
                           1,
                           0,
                           {{{"visibility", NODES(0.5f)},
                             {"rectified", GREY(102)},
                             {"key_colour", GREY(100)},
                             {"slips", NODES(0, 0, 4)}},
                            {count}}};
    expect_pixel(state, errors, 2, 3, (twin_output){{32 * 0.5f * 4 / (255.0f * 255)}});
    pass_fixture choice = {
        "retouch/choose_shutter", 1, 1, 1, 0, {{{"errors", blank_floats(5, 32)}}, {count}}};
    for (int i = 0; i < 5; i++)
        choice.arguments.inputs[0].texels.texels[i][0] =
            1 + ((float)i - 2.25f) * ((float)i - 2.25f);
    expect_pixel(state, choice, 0, 0, (twin_output){{2.25f / 4}});
    for (int i = 0; i < 5; i++)
        choice.arguments.inputs[0].texels.texels[i][0] += 30; /* so blur gains little */
    expect_pixel(state, choice, 0, 0, (twin_output){{0}});
    pass_fixture smear = {
        "retouch/smear_mesh",
        CELLS,
        CELLS,
        4,
        0,
        {{{"mesh", MESH(5, 1)}, {"last_mesh", MESH(1, 3)}, {"shutter", row_of(0.5f)}}}};
    expect_pixel(state, smear, 1, 1, (twin_output){{5, 1, 2, -1}});
}

static float_image chequers(int side, float step)
{
    float_image made = blank_floats(side, side);
    for (int i = 0; i < side * side; i++)
        made.texels[i] = (vec4){0.5f, 0.5f, 0.5f, 0} +
                         step * (float)((i % side + i / side) % 2) * (vec4){1, 1, 1};
    return made;
}

static void grain_is_what_is_fine_and_new_since_the_key(void **state)
{
    /* Immerkaer's mask makes 8 steps of a chequerboard. */
    const float step = 0.03f;
    pass_fixture measure = in_place((pass_fixture){"retouch/measure_grain",
                                                   1,
                                                   1,
                                                   2,
                                                   0,
                                                   {{{"key_colour", chequers(SIDE, -step)},
                                                     {"footage", chequers(SIDE, step)},
                                                     {"rectified", chequers(SIDE, step)},
                                                     {"mesh", MESH(0)}},
                                                    {{"channels", {3}}, {"blocks", {1}}}}});
    expect_pixel(state, measure, 0, 0, (twin_output){{8 * step / 6, 0}});
    measure.arguments.inputs[0].texels = chequers(SIDE, step);
    expect_pixel(state, measure, 0, 0, (twin_output){{0, 0}});
    pass_fixture pool = {"retouch/pool_grain",
                         1,
                         1,
                         2,
                         0,
                         {{{"deviations", sloped_floats(4, 4, (vec4){0.01f, 0.001f}, (vec4){0.001f},
                                                        (vec4){0.004f})}}}};
    expect_pixel(state, pool, 0, 0, (twin_output){{0.014f / 0.88f, 0}});
}

static void a_layer_is_cut_by_its_holdout(void **state)
{
    pass_fixture pass = {
        "retouch/finish_layer",
        2,
        1,
        4,
        0,
        {{{"layer", NODES(0.5f, 0, 0, 0.8f)}, {"holdout", row_of(0.25f, 1)}, {"grain", row_of(0)}},
         {{"has_holdout", {1}}, {"frame"}}}};
    expect_pixel(state, pass, 0, 0, (twin_output){{0.5f, 0, 0, 0.6f}});
    expect_pixel(state, pass, 1, 0, (twin_output){{0}});
}

static int clean_up(void **state)
{
    return free_floats(state) | close_sessions(state);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        in_both_stages(a_window_averages_the_pixels_of_a_node),
        in_both_stages(the_tracker_locates_a_cell_or_else_the_flow_does),
        in_both_stages(the_mesh_resists_strays_and_keeps_a_slope),
        in_both_stages(the_frame_is_brought_back_to_the_key),
        in_both_stages(occlusion_cues_are_colour_origin_and_slip),
        in_both_stages(only_what_came_from_outside_hides_and_a_shadow_darkens),
        in_both_stages(a_region_is_moved_lit_and_mapped),
        in_both_stages(sides_are_joined_and_laid_over_the_footage),
        in_both_stages(the_shutter_is_the_blur_that_explains_the_frame),
        in_both_stages(grain_is_what_is_fine_and_new_since_the_key),
        in_both_stages(a_layer_is_cut_by_its_holdout),
    };
    return cmocka_run_group_tests(tests, NULL, clean_up);
}
