/* The passes that hide the seams in a soft painting. */
#include "video/paint/fields.h"

/* `steep` of every six pairs of columns have that slope, and the others none. */
static vec4 surveyed(void **state, float slope, int steep, float grade)
{
    float_image tensors = blank_floats(4 * SIDE, 4 * SIDE);
    for (int i = 0; i < tensors.width * tensors.height; i++)
        tensors.texels[i][2] = i % tensors.width / 2 % 6 < steep ? slope * slope : 0;
    pass_fixture pass = {
        "paint/softness",
        SIDE,
        SIDE,
        2,
        0,
        {{{"tensors", tensors, true}, {"to_luma", flat((vec4){grade})}}, {{"unit", {1}}}}};
    return probe_pixel(state, pass, 8, 8).first;
}

static void
gentle_gradients_are_soft_rare_steps_flat_bold_marks_hatched_and_grades_none(void **state)
{
    assert_texel(surveyed(state, 5, 6, 0), 1, 0);
    assert_texel(surveyed(state, 20, 1, 0), 0, 1);
    assert_texel(surveyed(state, 0, 6, 0), 0, 1);
    assert_texel(surveyed(state, 40, 6, 0), 0, 0, 1);
    assert_texel(surveyed(state, 5, 6, 1), 0, 0);
}

/* Two pieces meet in the middle, and show the two sides of the key: a dark and a light one. */
static pass_fixture feathering(void)
{
    return (pass_fixture){"paint/feather",
                          SIDE,
                          SIDE,
                          4,
                          0,
                          {{{"nnf", halves((vec4){-20}, (vec4){20}), true},
                            {"offsets", ZEROS, true},
                            {"tones", halves((vec4){0.2f, 0, 0, 1}, (vec4){0.6f, 0, 0, 1})},
                            {"softness", flat_cells((vec4){1})},
                            {"colour", ZEROS},
                            {"key_colour", ZEROS},
                            {"mask", ZEROS},
                            {"key_mask", ZEROS},
                            {"mask_weight", ONES}},
                           {NO_ALPHA, {"unit", {1}}, {"colour_scale", {1}}}}};
}

static float feather_at(void **state, pass_fixture pass, int x)
{
    probe_variant no_signature = {
        .more = {{{"signature", row_of(0)}, {"key_signature", row_of(0)}}}};
    return floats_at(probe_pass(state, pass, no_signature).first, x, 8)[0];
}

static float step_left(void **state, pass_fixture pass)
{
    return 0.4f + feather_at(state, pass, 8) - feather_at(state, pass, 7);
}

static void feather_smooths_a_seams_step_as_far_as_the_paint_is_soft(void **state)
{
    float left = step_left(state, feathering());
    assert_between(left, -EXACT, 0.11);
    assert_float_equal(feather_at(state, feathering(), 0), 0, EXACT);
    assert_float_equal(feather_at(state, feathering(), SIDE - 1), 0, EXACT);
    pass_fixture half_soft = with_input(feathering(), "softness", flat_cells((vec4){0.5f}));
    assert_float_equal(step_left(state, half_soft), (0.4f + left) / 2, EXACT);
}

static void feather_keeps_an_edge_of_the_footage_or_the_mask(void **state)
{
    float_image edge = halves((vec4){0}, (vec4){0.3f, 0.3f, 0.3f});
    assert_between(
        step_left(state, with_input(with_input(feathering(), "colour", edge), "key_colour", edge)),
        0.39, 0.401);
    assert_between(
        step_left(state, with_input(with_input(feathering(), "mask", edge), "key_mask", edge)),
        0.39, 0.401);
}

static void feather_leaves_tracked_paint_and_brings_the_rest_to_it(void **state)
{
    pass_fixture pass = with_input(feathering(), "offsets", halves((vec4){-20, 0, 1}, (vec4){0}));
    assert_float_equal(feather_at(state, pass, 7), 0, EXACT);
    assert_between(step_left(state, pass), -EXACT, 0.11);
}

static void feather_takes_no_colour_from_under_clear_paint(void **state)
{
    pass_fixture pass = with_input(with_uniform(feathering(), "alpha", 3), "tones",
                                   halves((vec4){0.2f, 0, 0, 1}, (vec4){0.6f}));
    assert_float_equal(feather_at(state, pass, 7), 0, EXACT);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        in_both_stages(
            gentle_gradients_are_soft_rare_steps_flat_bold_marks_hatched_and_grades_none),
        in_both_stages(feather_smooths_a_seams_step_as_far_as_the_paint_is_soft),
        in_both_stages(feather_keeps_an_edge_of_the_footage_or_the_mask),
        in_both_stages(feather_leaves_tracked_paint_and_brings_the_rest_to_it),
        in_both_stages(feather_takes_no_colour_from_under_clear_paint),
    };
    return cmocka_run_group_tests(tests, NULL, free_floats);
}
