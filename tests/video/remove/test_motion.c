/* The passes of removal that follow the background and its movers, each on a case worked out by
 * hand. */
#include "video/remove/fixtures.h"

#define GREY FLAT(0.5f, 0.5f, 0.5f, 1)

static const float PAN[12] = {2, 0};
static const gpu_uniform DITHER = {"dither"};
static const gpu_uniform CAMERA = {"camera", .array = PAN}, TOLERANCE = {"tolerance", {1}};

static void motion_has_confidence_only_clear_of_the_hole(void **state)
{
    pass_fixture pass = {"remove/measure_motion",
                         2,
                         2,
                         4,
                         3,
                         {{{"mask", NO_HOLE},
                           {"previous_mask", NO_HOLE},
                           {"flow", FLAT(1, 2)},
                           {"occlusion", FLAT(0)},
                           {"frame", FLAT(0.5f)},
                           {"previous", FLAT(0.5f)},
                           {"sources", FLAT(0, 0, 3)},
                           {"last_residuals", ramp((vec4){0}, (vec4){4})}},
                          {CELLS}}};
    expect_pixel(state, pass, 0, 0, (twin_output){{1, 2, 0.1f, 0}, {1, 0, 3}});
    pass.arguments.inputs[1].texels = HOLE;
    expect_pixel(state, pass, 0, 0, (twin_output){{1, 2, 0, 0}, {1, 0, 3}});
    pass.arguments.inputs[0].texels = HOLE;
    expect_pixel(state, pass, 0, 0, (twin_output){{1, 2, 0, 1}, {1, 0, 3}});
}

static void movers_hardly_count_for_the_background(void **state)
{
    /* The residual is the tolerance of the background, which is stricter than the nearest
     * surface's. */
    float residual = 1 / 1.75f, weight = 0.03f + 0.25f;
    pass_fixture pass = {
        "remove/weigh_residuals",
        8,
        8,
        4,
        4,
        {{{"cells", FLAT(2 + residual, 0, 1)},
          {"background", FLAT(0, 0, 0, 2)},
          {"nearest", FLAT(2 * residual, 0, 0, 2)},
          {"last_residuals", FLAT(0.25f)}},
         {{"has_last_round", {0}}, {"parallax_scale", {0}}, CELLS, CAMERA, TOLERANCE}}};
    const vec4 nearest = {residual, 0, 0, 1};
    expect_pixel(state, pass, 1, 1, (twin_output){(vec4){residual, 0, 0, 1} * weight, nearest});
    pass.arguments.uniforms[0].value[0] = 1;
    expect_pixel(state, pass, 1, 1,
                 (twin_output){(vec4){residual, 0, 0, 1} * (weight / 4), nearest});
    /* What the last step foretold counts in full. */
    pass.arguments.uniforms[1].value[0] = 4 * residual;
    expect_pixel(state, pass, 1, 1, (twin_output){{0, 0, 0, 1}, nearest});
}

static void parallax_moves_on_with_the_background(void **state)
{
    pass_fixture pass = {"remove/complete_flow",
                         8,
                         8,
                         4,
                         0,
                         {{{"background", FLAT(0, 1, 0, 2)},
                           {"nearest", FLAT(2, 0, 0, 2)},
                           {"last_residuals", ramp((vec4){0}, (vec4){1})}},
                          {{"parallax_scale", {2}}, CELLS, CAMERA}}};
    /* The pan leads to cell 2.5, and that cell's residual a further 2.5 pixels. */
    expect_pixel(state, pass, 2, 1, (twin_output){{2 * 3.125f, 0.5f, 1, 0}});
}

static void movers_are_seen_outside_the_hole_and_carried_inside(void **state)
{
    pass_fixture pass = {
        "remove/weigh_movers",
        4,
        4,
        4,
        0,
        {{{"mask", HOLE},
          {"last_motion", FLAT(0, 2)},
          {"last_backdrop_costs", FLAT(0)},
          {"frame", sloped_floats(8, 8, (vec4){0.2f}, (vec4){0}, (vec4){0.1f})},
          {"last_picture", sloped_floats(8, 8, (vec4){0}, (vec4){0}, (vec4){0.1f})},
          {"residuals", FLAT(0)},
          {"last_sources", FLAT(0)}},
         {{"has_last_motion", {1}}, CELLS, CAMERA, TOLERANCE, DITHER}}};
    const twin_output mover = {{0, 2, 1, 1}}, none = {{0, 0, 0, -1}};
    expect_pixel(state, pass, 1, 1, mover);
    pass.arguments.inputs[2].texels = FLAT(0, 0, 10); /* too doubtful a mover */
    expect_pixel(state, pass, 1, 1, none);
    pass.arguments.inputs[0].texels = NO_HOLE;
    expect_pixel(state, pass, 1, 1, mover);
    pass.arguments.inputs[3].texels = pass.arguments.inputs[4].texels;
    expect_pixel(state, pass, 1, 1, none);
}

static void sources_follow_the_motion(void **state)
{
    pass_fixture pass = {"remove/advect_sources",
                         8,
                         8,
                         4,
                         4,
                         {{{"movers", FLAT(0, 0, 0, -1)},
                           {"mask", HOLE},
                           {"last_backdrop_costs", FLAT(0)},
                           {"last_sources", ramp((vec4){0, 1, 4, 7}, (vec4){0.1f})},
                           {"residuals", FLAT(0.5f, 0, 0.5f, 0)}},
                          {{"replaced", {0}}, DITHER, CELLS, CAMERA, TOLERANCE}}};
    const vec4 motion = {0, 0, 2.5f, 0};
    expect_pixel(state, pass, 1, 1, (twin_output){{2.85f, 1, 4, 8}, motion});
    expect_pixel(state, pass, 6, 1, (twin_output){{3.2f, 1, THIS_FRAME, UNKNOWN}, motion});
    pass_fixture dithered = pass;
    dithered.arguments.inputs[3].texels = ramp((vec4){0}, (vec4){0, 0, 1});
    expect_pixel(state, dithered, 1, 1, (twin_output){{2.5f, 0, 4, 1}, motion});
    dithered.arguments.uniforms[1].value[0] = -0.2;
    expect_pixel(state, dithered, 1, 1, (twin_output){{2.5f, 0, 3, 1}, motion});
    /* Its reference is replaced, and was doubtful as background. */
    pass.arguments.uniforms[0].value[0] = 4;
    pass.arguments.inputs[2].texels = FLAT(0, 60);
    expect_pixel(state, pass, 1, 1, (twin_output){{2.5f, 0, 4, 68}, motion});
    /* A mover uncovers the backdrop, which may be unknown. */
    pass.arguments.inputs[2].texels = FLAT(1, 20);
    expect_pixel(state, pass, 1, 1, (twin_output){{2.5f, 0, LAST_BACKDROP, 21}, motion});
    pass.arguments.inputs[2].texels = FLAT(1, UNKNOWN, 3);
    expect_pixel(state, pass, 1, 1, (twin_output){{2.5f, 0, THIS_FRAME, UNKNOWN}, motion});
    /* Near a traced hole, what shows is taken only for lack of anything better. */
    pass_fixture near = pass;
    near.arguments.inputs[1].texels = FLAT(0, 0, 1);
    expect_pixel(state, near, 1, 1, (twin_output){{0, 0, THIS_FRAME, 300}, motion});
    near.arguments.inputs[2].texels = FLAT(0);
    expect_pixel(state, near, 1, 1, (twin_output){{2.5f, 0, 4, 8}, motion});
    /* A mover is in front, where it comes from inside the frame. */
    pass.arguments.inputs[0].texels = FLAT(0, 1, 0.5f, 0.25f);
    expect_pixel(state, pass, 1, 1, (twin_output){{2.5f, 2, 4, 11.4f}, {0, 2, 2.5f, 2}});
    expect_pixel(state, pass, 1, 6, (twin_output){{2.5f, 0, THIS_FRAME, UNKNOWN}, motion});
    pass.shader = "remove/reset_sources";
    expect_pixel(state, pass, 1, 1, (twin_output){{0, 0, THIS_FRAME, UNKNOWN}, motion});
}

static void what_changes_or_moves_on_its_own_is_doubtful(void **state)
{
    float changed = 0.5f + 25 * LEVEL;
    pass_fixture pass = {"remove/measure_doubt",
                         2,
                         2,
                         2,
                         0,
                         {{{"frame", GREY},
                           {"residuals", FLAT(0)},
                           {"now", GREY},
                           {"before", GREY},
                           {"last_picture", GREY},
                           {"mask", NO_HOLE},
                           {"motion", FLAT(0)},
                           {"last_sources", FLAT(0)}},
                          {{"has_last_step", {1}}, CELLS, CAMERA, TOLERANCE, DITHER}}};
    expect_pixel(state, pass, 0, 0, (twin_output){{0, 0}});
    pass.arguments.inputs[0].texels = FLAT(changed, changed, changed, 1);
    expect_pixel(state, pass, 0, 0, (twin_output){{2.5f, 10}});
    pass.arguments.inputs[1].texels = FLAT(0, 0, 0, 2.5f);
    expect_pixel(state, pass, 0, 0, (twin_output){{2.5f + 16, 10}});
    pass.arguments.uniforms[0].value[0] = 0;
    expect_pixel(state, pass, 0, 0, (twin_output){{10, 0}});
}

static void the_backdrop_keeps_what_a_mover_hides(void **state)
{
    pass_fixture pass = {"remove/update_backdrop",
                         8,
                         8,
                         1,
                         3,
                         {{{"doubts", FLAT(4, 2)},
                           {"residuals", FLAT(0)},
                           {"sources", FLAT(0)},
                           {"motion", FLAT(0)},
                           {"last_backdrop_costs", FLAT(1, 5)},
                           {"picture", FLAT(9)},
                           {"last_backdrop", ramp((vec4){0}, (vec4){0.1f})},
                           {"last_sources", FLAT(0)},
                           {"now", FLAT(12 * LEVEL, 0, 0, 1)},
                           {"before", FLAT(4 * LEVEL, 0, 0, 1)}},
                          {{"has_last_step", {1}}, CELLS, CAMERA, TOLERANCE, DITHER}}};
    expect_pixel(state, pass, 1, 1, (twin_output){{9}, {0, 4, 2}});
    pass_fixture doubtful = pass;
    doubtful.arguments.inputs[0].texels = FLAT(7, 2);
    expect_pixel(state, doubtful, 1, 1, (twin_output){{0.6f}, {1, 6, 2}});
    /* With nothing behind it a mover stands in for the background, unless it is passing fast. */
    expect_pixel(state, doubtful, 7, 1, (twin_output){{9}, {0, 7, 2}});
    doubtful.arguments.inputs[1].texels = FLAT(0, 0, 6, 0);
    expect_pixel(state, doubtful, 7, 1, (twin_output){{9}, {1, UNKNOWN, 2}});
    /* In the hole, only a mover hides it. */
    pass.arguments.inputs[2].texels = FLAT(0, 0, 0, 3);
    expect_pixel(state, pass, 1, 1, (twin_output){{9}, {0, 0, 0}});
    pass.arguments.inputs[3].texels = FLAT(1);
    expect_pixel(state, pass, 1, 1, (twin_output){{0.6f}, {1, 6, 0}});
}

static void gain_follows_the_lighting(void **state)
{
    float_image dim = FLAT(36 * LEVEL, 36 * LEVEL, 36 * LEVEL, 1);
    float_image lit = FLAT(48 * LEVEL, 48 * LEVEL, 48 * LEVEL, 1);
    pass_fixture measure = {"remove/measure_gain",
                            2,
                            2,
                            4,
                            4,
                            {{{"frame", lit},
                              {"last_picture", dim},
                              {"mask", NO_HOLE},
                              {"motion", FLAT(0)},
                              {"last_sources", FLAT(0)}},
                             {CELLS}}};
    expect_pixel(state, measure, 0, 0, (twin_output){4 * lit.texels[0], 4 * dim.texels[0]});
    measure.arguments.inputs[3].texels = FLAT(1); /* a mover */
    expect_pixel(state, measure, 0, 0, (twin_output){0});
    pass_fixture update = {"remove/update_gain",
                           8,
                           8,
                           4,
                           0,
                           {{{"now", lit},
                             {"before", dim},
                             {"last_gain", FLAT(2, 1, 0)},
                             {"motion", FLAT(0)},
                             {"last_sources", FLAT(0, 0, 3)},
                             {"sources", FLAT(0, 0, 3)}},
                            {{"replaced", {0}}, CELLS, DITHER}}};
    expect_pixel(state, update, 1, 1, (twin_output){{2.6f, 1.3f, 0, 1}});
    pass_fixture uncovered = update;
    uncovered.arguments.inputs[5].texels = FLAT(0, 0, LAST_BACKDROP);
    expect_pixel(state, uncovered, 1, 1, (twin_output){{1.3f, 1.3f, 1.3f, 1}});
    update.arguments.uniforms[0].value[0] = 3;
    expect_pixel(state, update, 1, 1, (twin_output){{1.3f, 1.3f, 1.3f, 1}});
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        in_both_stages(motion_has_confidence_only_clear_of_the_hole),
        in_both_stages(movers_hardly_count_for_the_background),
        in_both_stages(parallax_moves_on_with_the_background),
        in_both_stages(movers_are_seen_outside_the_hole_and_carried_inside),
        in_both_stages(sources_follow_the_motion),
        in_both_stages(what_changes_or_moves_on_its_own_is_doubtful),
        in_both_stages(the_backdrop_keeps_what_a_mover_hides),
        in_both_stages(gain_follows_the_lighting),
    };
    return cmocka_run_group_tests(tests, NULL, free_floats);
}
