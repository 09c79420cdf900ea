/* What the tracker makes of a subject and of a camera that stands still, worked out by hand. */
#include "support/pass_fixture.h"

enum { SIDE = 16, CELLS = SIDE / 4, MIDDLE = 8 };

static float_image flat(vec4 value)
{
    return flat_floats(SIDE, SIDE, value);
}

static float_image shift(float x, float y)
{
    return sloped_floats(2, 1, (vec4){0, 0, x}, (vec4){0, 0, y - x}, (vec4){0});
}

static float_image fill(float_image image, rect part, vec4 value)
{
    for (int y = part.y; y < part.y + part.height; y++)
        for (int x = part.x; x < part.x + part.width; x++)
            image.texels[y * image.width + x] = value;
    return image;
}

#define YES row_of(1)
#define NO row_of(0)

/* With a cell for each of the pass's samples. The strips along the sides are 6 cells wide, or 4
 * high. */
enum { ACROSS = 40, DOWN = 24 };
static const rect WHOLE = {0, 0, ACROSS, DOWN}, LEFT = {0, 4, 6, 16}, RIGHT = {34, 4, 6, 16},
                  TOP = {6, 0, 28, 4}, BOTTOM = {6, 20, 28, 4};
static const vec4 STAYED = {0.14f, 0, 1}, MOVED = {0, 0.16f, 1}, DOUBTFUL = {5, 0, 0.05f};

static float_image all_cells(vec4 value)
{
    return flat_floats(ACROSS, DOWN, value);
}

static void expect_stillness(void **state, float_image cells, float gradient, float_image subject,
                             bool is_still)
{
    pass_fixture pass = {"track/stillness",
                         1,
                         1,
                         1,
                         0,
                         {{{"cells", cells, true},
                           {"gradients", flat_floats(4 * ACROSS, 4 * DOWN, (vec4){0, 0, gradient})},
                           {"subject", subject, true}}}};
    expect_pixel(state, pass, 0, 0, (twin_output){{is_still}});
}

static void only_confident_or_textured_background_shows_a_move(void **state)
{
    expect_stillness(state, all_cells(STAYED), 0, NO, true);
    expect_stillness(state, all_cells(MOVED), 0, NO, false);
    expect_stillness(state, all_cells(DOUBTFUL), 2.9f, NO, true);
    expect_stillness(state, all_cells(DOUBTFUL), 3.1f, NO, false);
    expect_stillness(state, all_cells(MOVED), 9, YES, true);
}

static void a_move_shows_on_left_and_right_or_on_three_sides(void **state)
{
    float_image cells = fill(all_cells(STAYED), LEFT, MOVED);
    expect_stillness(state, fill(cells, BOTTOM, MOVED), 0, NO, true);
    expect_stillness(state, fill(cells, TOP, MOVED), 0, NO, false);
    expect_stillness(state, fill(cells, LEFT, STAYED), 0, NO, true);
    fill(fill(cells, WHOLE, STAYED), LEFT, MOVED);
    expect_stillness(state, fill(cells, RIGHT, MOVED), 0, NO, false);
    expect_stillness(state, cells, 0, fill(all_cells((vec4){0}), RIGHT, (vec4){1}), true);
}

/* A quarter of the samples are 240. */
static void a_move_in_the_middle_needs_a_quarter_of_the_picture(void **state)
{
    float_image cells = fill(all_cells(DOUBTFUL), (rect){10, 6, 20, 12}, MOVED);
    expect_stillness(state, cells, 0, NO, false);
    expect_stillness(state, fill(cells, (rect){8, 8, 1, 1}, STAYED), 0, NO, true);
}

enum { STILLNESS = 2, SUBJECT }; /* among the inputs below */
static const vec4 FLOW = {2, 0, 0.5f, 0.25f}, AT_REST = {0, 0, 1, 1};

/* The last frame rises by `slope` levels a node, and this one is `change` levels brighter. */
static pass_fixture steady_ramp(float gradient, float change)
{
    return (pass_fixture){
        "track/steady_motion",
        SIDE,
        SIDE,
        4,
        0,
        {{{"motion", flat(FLOW)},
          {"camera", shift(1, 0)},
          {"stillness", YES},
          {"subject", NO},
          {"grey", sloped_floats(SIDE, SIDE, (vec4){change}, (vec4){gradient}, (vec4){0})},
          {"last_grey", sloped_floats(SIDE, SIDE, (vec4){0}, (vec4){gradient}, (vec4){0})}}}};
}

static void expect_middle(void **state, pass_fixture pass, vec4 expected)
{
    expect_pixel(state, pass, MIDDLE, MIDDLE, (twin_output){expected});
}

static void unchanged_background_rests_if_the_camera_does(void **state)
{
    expect_middle(state, steady_ramp(0, 0), AT_REST);
    pass_fixture pass = steady_ramp(0, 0);
    pass.arguments.inputs[SUBJECT].texels = YES;
    expect_middle(state, pass, FLOW);
    pass = steady_ramp(0, 0);
    pass.arguments.inputs[STILLNESS].texels = NO;
    expect_middle(state, pass, FLOW);
}

static void the_flow_stays_where_it_explains_a_change(void **state)
{
    /* The flow explains these fully, and one level is noise. */
    expect_middle(state, steady_ramp(0.45f, 0.9f), AT_REST);
    expect_middle(state, steady_ramp(0.55f, 1.1f), FLOW);
    /* It explains nothing of these, but more than four levels are a change all the same. */
    expect_middle(state, steady_ramp(0, 3.9f), AT_REST);
    expect_middle(state, steady_ramp(0, 4.1f), FLOW);
}

static void the_fit_leaves_out_a_subject_that_fills_most_of_the_frame(void **state)
{
    const rect body = {1, 1, SIDE - 2, SIDE - 2};
    pass_fixture pass = {"track/fit_affine",
                         2,
                         1,
                         3,
                         0,
                         {{{"samples", fill(flat((vec4){1, 0, 1}), body, (vec4){7, 0, 1})},
                           {"subject", fill(flat((vec4){0}), body, (vec4){1})},
                           {"last_model", shift(0, 0)},
                           {"camera", shift(0, 0)}},
                          {{"size", {SIDE, SIDE}}, {"spacing", {1}}}}};
    expect_pixel(state, pass, 0, 0, (twin_output){{0, 0, 1}});
    pass.arguments.inputs[1].texels = NO;
    expect_pixel(state, pass, 0, 0, (twin_output){{0, 0, 7}});
}

/* A cell that is one node off the fit counts a quarter. */
static void a_subject_leaves_no_residual(void **state)
{
    float_image subject = flat_floats(CELLS, CELLS, (vec4){0});
    fill(fill(subject, (rect){1, 1, 1, 1}, (vec4){1}), (rect){2, 1, 1, 1}, (vec4){0.5f});
    pass_fixture pass = {"track/residual",
                         CELLS,
                         CELLS,
                         3,
                         0,
                         {{{"cells", flat_floats(CELLS, CELLS, (vec4){3, 0, 1})},
                           {"model", shift(2, 0)},
                           {"subject", subject}},
                          {{"size", {SIDE, SIDE}}}}};
    expect_pixel(state, pass, 1, 1, (twin_output){{0, 0, 0}});
    expect_pixel(state, pass, 2, 1, (twin_output){{0.125f, 0, 0.125f}});
    expect_pixel(state, pass, 1, 2, (twin_output){{0.25f, 0, 0.25f}});
}

static void a_still_background_is_compared_in_place(void **state)
{
    float_image ramp = sloped_floats(SIDE, SIDE, (vec4){0}, (vec4){4, 4, 4} / 255, (vec4){0});
    pass_fixture pass = {"track/compare",
                         SIDE,
                         SIDE,
                         2,
                         0,
                         {{{"stillness", NO},
                           {"advected", flat((vec4){0.5f})},
                           {"background", flat((vec4){1})},
                           {"colour", ramp},
                           {"key_colour", ramp},
                           {"gradients", flat((vec4){0})},
                           {"gain", flat((vec4){1, 1, 1})}}}};
    expect_middle(state, pass, (vec4){4, 16});
    pass.arguments.inputs[0].texels = YES;
    expect_middle(state, pass, (vec4){4, 0});
}

/* The advected offset is 3, 0 and the background's 0, 4. A mismatch is a third of the root of the
 * squares. */
static pass_fixture trust_choice(float advected_mismatch, float background_mismatch,
                                 float_image stillness, float_image subject)
{
    vec4 levels = 3 * (vec4){advected_mismatch, background_mismatch};
    return (pass_fixture){"track/trust",
                          SIDE,
                          SIDE,
                          3,
                          0,
                          {{{"motion", flat((vec4){0, 0, 1})},
                            {"advected", flat((vec4){3, 0, 1})},
                            {"background", flat((vec4){0, 4})},
                            {"model", shift(0, 0)},
                            {"windows", flat(levels * levels)},
                            {"stillness", stillness},
                            {"subject", subject}},
                           {{"is_flow_given", {0}}}}};
}

static const vec4 ADVECTED = {3, 0, 1}, BEHIND = {0, 4, 1}, IN_PLACE = {0, 0, 1};

/* Against 0.25 the background may have 0.29, or 0.57 if it is still. */
static void a_still_background_wins_by_a_wider_margin_and_stays_in_place(void **state)
{
    expect_middle(state, trust_choice(0.25f, 0.28f, NO, NO), BEHIND);
    expect_middle(state, trust_choice(0.25f, 0.56f, NO, NO), ADVECTED);
    expect_middle(state, trust_choice(0.25f, 0.56f, YES, NO), IN_PLACE);
    expect_middle(state, trust_choice(0.25f, 0.58f, YES, NO), ADVECTED);
}

static void a_tie_goes_to_the_subject_unless_the_node_is_new(void **state)
{
    pass_fixture pass = trust_choice(0.5f, 0.5f, YES, YES);
    expect_middle(state, pass, ADVECTED);
    pass.arguments.inputs[0].texels = flat((vec4){0});
    expect_middle(state, pass, IN_PLACE);
    expect_middle(state, trust_choice(1, 0.5f, YES, YES), IN_PLACE);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        in_both_stages(only_confident_or_textured_background_shows_a_move),
        in_both_stages(a_move_shows_on_left_and_right_or_on_three_sides),
        in_both_stages(a_move_in_the_middle_needs_a_quarter_of_the_picture),
        in_both_stages(unchanged_background_rests_if_the_camera_does),
        in_both_stages(the_flow_stays_where_it_explains_a_change),
        in_both_stages(the_fit_leaves_out_a_subject_that_fills_most_of_the_frame),
        in_both_stages(a_subject_leaves_no_residual),
        in_both_stages(a_still_background_is_compared_in_place),
        in_both_stages(a_still_background_wins_by_a_wider_margin_and_stays_in_place),
        in_both_stages(a_tie_goes_to_the_subject_unless_the_node_is_new),
    };
    return cmocka_run_group_tests(tests, NULL, free_floats);
}
