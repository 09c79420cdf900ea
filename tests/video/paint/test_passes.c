/* Each pass that finds the paint of a node, on a case worked out by hand. */
#include "video/paint/fields.h"

#include <string.h>

static void prime_multiplies_alpha_in(void **state)
{
    pass_fixture pass = {
        "paint/prime", 1, 1, 4, 0, {{{"key", flat((vec4){1, 0.5f, 0, 0.5f})}}, {{"alpha", {3}}}}};
    expect_pixel(state, pass, 0, 0, (twin_output){{0.5f, 0.25f, 0, 0.5f}});
}

static void strokes_lower_a_bold_outline(void **state)
{
    pass_fixture pass = {"paint/strokes",
                         SIDE,
                         SIDE,
                         1,
                         1,
                         {{{"paint", halves((vec4){0}, (vec4){1})},
                           {"key_colour", ZEROS},
                           {"joined", halves((vec4){0}, (vec4){1})}}}};
    expect_pixel(state, pass, 2, 5, (twin_output){{0.4f}, {1 / 7.0f}});
    expect_pixel(state, pass, 8, 5, (twin_output){{0.6f + 24 / 255.0f}, {4 / 7.0f}});
}

static void guides_are_in_the_light_of_the_key(void **state)
{
    float_image slopes = flat((vec4){60, 3, 4});
    pass_fixture context = {"paint/context", CELLS, CELLS, 2, 0, {{{"slopes", slopes}}}};
    expect_pixel(state, context, 1, 1, (twin_output){{60, 5}});
    float_image half = flat((vec4){0.5f, 0.5f, 0.5f, 1});
    pass_fixture edges = {"paint/edges",
                          SIDE,
                          SIDE,
                          1,
                          2,
                          {{{"slopes", slopes},
                            {"cells", flat_floats(CELLS, CELLS, (vec4){50, 3.5f})},
                            {"gain", half}}}};
    expect_pixel(state, edges, 5, 5, (twin_output){{148 / 255.0f}, {100 / 255.0f, 72 / 255.0f}});
    pass_fixture expect = {"paint/expect",
                           SIDE,
                           SIDE,
                           1,
                           1,
                           {{{"places", flat((vec4){2.5f})},
                             {"strokes", across((vec4){0.1f})},
                             {"colour", grey(51)},
                             {"gain", half}}}};
    expect_pixel(state, expect, 9, 9, (twin_output){{0.25f}, {0.4f}});
}

static void what_is_new_or_moving_weighs_less(void **state)
{
    pass_fixture pass = {"paint/weigh",
                         SIDE,
                         SIDE,
                         1,
                         1,
                         {{{"motion", halves((vec4){0}, (vec4){0, 0, 1})},
                           {"layers", halves((vec4){0}, (vec4){1})},
                           {"places", ZEROS}}}};
    expect_pixel(state, pass, 0, 0, (twin_output){{0}, {0.8f}});
    expect_pixel(state, pass, 9, 0, (twin_output){{1}, {0.15f}});
    pass.arguments.inputs[2].texels = flat((vec4){0, 0, 0, 2e6f});
    expect_pixel(state, pass, 9, 0, (twin_output){{0.02f}, {0.02f}});
}

/* A pass that includes misfit.glsl, where every place has a misfit of 9 + 100. */
static pass_fixture with_misfit(pass_fixture pass)
{
    const twin_arguments shared = {{{"colour", grey(13)},
                                    {"key_colour", grey(10)},
                                    {"gain", ONES},
                                    {"slopes", ZEROS},
                                    {"layers", flat((vec4){0.5f})},
                                    {"key_layers", ZEROS}}};
    memcpy(&pass.arguments.inputs[4], shared.inputs, 6 * sizeof shared.inputs[0]);
    pass.arguments.uniforms[0] = (gpu_uniform){"colour_scale", {1}};
    return pass;
}

static void the_search_starts_from_what_is_tracked_or_carried(void **state)
{
    pass_fixture pass =
        with_misfit((pass_fixture){"paint/start",
                                   SIDE,
                                   SIDE,
                                   4,
                                   2,
                                   {{{"tracked", halves((vec4){1, 0, 1}, (vec4){40})},
                                     {"carried", flat((vec4){-3})},
                                     {"anchors", flat((vec4){2, 0, 30})},
                                     {"motion", TRUSTED}}}});
    expect_pixel(state, pass, 3, 4, (twin_output){{4, 4, 0, 0}, {0.25f, 0.25f}});
    expect_pixel(state, pass, 10, 4, (twin_output){{7, 4, 109, 79}, {0.75f, 0.25f}});
    pass.arguments.inputs[3].texels = ZEROS;
    expect_pixel(state, pass, 12, 4, (twin_output){{9, 4, 109, 89}, {0.75f, 0.25f}});
    pass.arguments.inputs[1].texels = across((vec4){-0.75f});
    expect_pixel(state, pass, 12, 4, (twin_output){{3, 4, 109, 500}, {0.75f, 0.25f}});
}

static void a_searched_tile_joins_a_large_piece_if_it_fits(void **state)
{
    float_image own_places = sloped_floats(SIDE, SIDE, (vec4){0}, (vec4){1}, (vec4){0, 1});
    pass_fixture pass = with_misfit((pass_fixture){
        "paint/gather",
        CELLS,
        CELLS,
        4,
        0,
        {{{"field", own_places}, {"places", own_places}, {"tracked", ZEROS}, {"resting", ZEROS}}}});
    expect_pixel(state, pass, 1, 2, (twin_output){{0, 0, 1, 109}});
    pass.arguments.inputs[2].texels = TRUSTED;
    expect_pixel(state, pass, 1, 2, (twin_output){{0, 0, 0, 109}});
    pass.arguments.inputs[3].texels = ONES;
    expect_pixel(state, pass, 1, 2, (twin_output){{0}});
}

static void paint_that_runs_off_the_key_goes_on_from_further_in(void **state)
{
    pass_fixture pass = {"paint/extend",
                         SIDE,
                         SIDE,
                         3,
                         3,
                         {{{"field", flat((vec4){1, 0, 0.5f})},
                           {"motion", flat((vec4){2, 0, 1})},
                           {"anchors", flat((vec4){4, 1, 7})},
                           {"tracked", halves((vec4){0, 0, 1}, (vec4){0})}},
                          {{"inset", {0.5}}}}};
    expect_pixel(state, pass, 2, 4, (twin_output){{3, 0, 0.5f}, {0}});
    expect_pixel(state, pass, 12, 4, (twin_output){{3, 0, 0.5f}, {6, 1, 7}});
    expect_pixel(state, pass, 13, 4, (twin_output){{-5, 0, 0.5f}, {6, 1, 7}});
}

static void the_guides_of_the_user_add_up_and_veto_a_place(void **state)
{
    pass_fixture steer = {"paint/steer",
                          SIDE,
                          SIDE,
                          4,
                          0,
                          {{{"guide", flat((vec4){0.1f, 0.2f, 0.3f})}, {"sum", ONES}},
                           {{"channels", {2}}, {"first", {3}}, {"scale", {10}}}}};
    expect_pixel(state, steer, 2, 2, (twin_output){{3, 1, 1, 2}});
    pass_fixture veto = {"paint/veto",
                         SIDE,
                         SIDE,
                         3,
                         0,
                         {{{"offsets", flat((vec4){2, 0, 1})},
                           {"steer", ZEROS},
                           {"slopes", ONES},
                           {"key_steer", halves((vec4){10}, (vec4){255})}}}};
    expect_pixel(state, veto, 3, 2, (twin_output){{2, 0, 1}});
    expect_pixel(state, veto, 4, 2, (twin_output){{2, 0, 0}});
    veto.arguments.inputs[2].texels = ZEROS;
    expect_pixel(state, veto, 3, 2, (twin_output){{2, 0, 0}});
}

static void a_tile_rests_within_its_allowance(void **state)
{
    float_image places = flat((vec4){0, 0, 0, -1});
    places.texels[0][3] = 14;
    places.texels[4][3] = 16;
    pass_fixture pass = {"paint/rest", CELLS, CELLS, 1, 0, {{{"places", places}}}};
    expect_pixel(state, pass, 0, 0, (twin_output){{1}});
    expect_pixel(state, pass, 1, 0, (twin_output){{0}});
}

static void one_searched_tile_wakes_its_square_and_those_in_reach(void **state)
{
    float_image resting = ONES;
    resting.texels[1][0] = 0;
    pass_fixture pass = {"paint/all_rest",
                         CELLS,
                         CELLS,
                         1,
                         0,
                         {{{"resting", resting}}, {{"side", {2}}, {"reach", {0}}}}};
    expect_pixel(state, pass, 0, 0, (twin_output){{0}});
    expect_pixel(state, pass, 1, 0, (twin_output){{1}});
    pass.arguments.uniforms[1].value[0] = 1;
    expect_pixel(state, pass, 1, 0, (twin_output){{0}});
    expect_pixel(state, pass, 2, 0, (twin_output){{1}});
}

static void one_node_spoils_a_tracked_or_a_plain_tile(void **state)
{
    float_image tracked = TRUSTED, shown = ZEROS;
    tracked.texels[3 * SIDE + 3][2] = 0.4f;
    pass_fixture pass = {"paint/all_tracked", CELLS, CELLS, 1, 0, {{{"tracked", tracked}}}};
    expect_pixel(state, pass, 0, 0, (twin_output){{0}});
    expect_pixel(state, pass, 1, 0, (twin_output){{1}});
    shown.texels[3 * SIDE + 3][3] = 0.25f;
    pass = (pass_fixture){"paint/all_plain",
                          CELLS,
                          CELLS,
                          1,
                          0,
                          {{{"shown", shown}, {"wide_luma", ZEROS}, {"fine_luma", ZEROS}}}};
    expect_pixel(state, pass, 1, 1, (twin_output){{0}});
    expect_pixel(state, pass, 2, 1, (twin_output){{1}});
    pass.arguments.inputs[2].texels = ONES;
    expect_pixel(state, pass, 2, 1, (twin_output){{0}});
}

static void expect_settled(void **state, vec4 tracked, float carried, float rests, vec4 expected)
{
    /* The slope earns half a step, and the key's frame is a fifth of a node off. */
    const float slope = 2.828427f;
    pass_fixture pass = {"paint/settle",
                         SIDE,
                         SIDE,
                         4,
                         0,
                         {{{"field", flat((vec4){7, 5})},
                           {"carried", flat((vec4){carried, 0, 0.5f})},
                           {"tracked", flat(tracked)},
                           {"motion", ONES},
                           {"resting", flat((vec4){rests})},
                           {"gathered", ZEROS},
                           {"places", flat((vec4){0, 0, 10})},
                           {"slopes", flat((vec4){slope / 5, slope})},
                           {"key_slopes", ZEROS},
                           {"gain", ONES}},
                          {{"patch_size", {5}}, {"colour_share", {1}}}}};
    expect_pixel(state, pass, 5, 5, (twin_output){expected});
}

static void settle_keeps_fractions_and_fades_over_a_change(void **state)
{
    expect_settled(state, (vec4){0}, 2.25f, 0, (vec4){2.35f, 0, 0.25f, 20});
    expect_settled(state, (vec4){0}, 3.25f, 0, (vec4){2.5f, 0, 0.25f, 20});
    expect_settled(state, (vec4){0}, 9, 0, (vec4){2.1f, 0, 0.6f, 0});
    expect_settled(state, (vec4){0}, 9, 1, (vec4){9, 0, 0.25f, -1});
    expect_settled(state, (vec4){4, 1, 1}, 9, 0, (vec4){4, 1, 0.6f, -1});
}

static void knit_evens_a_piece_and_marks_its_seam(void **state)
{
    float_image settled = halves((vec4){0, 0, 0, 20}, (vec4){20});
    settled.texels[5 * SIDE + 3][0] = 1.125f;
    pass_fixture pass = {"paint/knit",
                         SIDE,
                         SIDE,
                         4,
                         3,
                         {{{"settled", settled},
                           {"tracked", ZEROS},
                           {"anchors", flat((vec4){2, 2, 7})},
                           {"motion", halves((vec4){0, 0, 1}, (vec4){0})},
                           {"positions", flat((vec4){0.75f, 5.0f / SIDE})}}}};
    expect_pixel(state, pass, 3, 5, (twin_output){{0.125f, 0, 0, 0.25f}, {2, 2, 20}});
    expect_pixel(state, pass, 8, 5, (twin_output){{20, 0, 0, 1}, {4, 0, 0}});
    pass.arguments.inputs[1].texels = TRUSTED;
    expect_pixel(state, pass, 3, 5, (twin_output){{1.125f, 0, 0, 0}, {1.125f, 0, 0}});
    expect_pixel(state, pass, 8, 5, (twin_output){{20, 0, 0, 1}, {20, 0, 0}});
}

static void a_grade_answers_to_the_footage_and_strokes_do_not(void **state)
{
    float_image frame = random_floats(SIDE, SIDE, 0, 1), key = blank_floats(SIDE, SIDE);
    for (int i = 0; i < SIDE * SIDE; i++)
        key.texels[i] = 0.9f - 0.5f * frame.texels[i];
    pass_fixture pass = {
        "paint/response",
        CELLS,
        CELLS,
        3,
        3,
        {{{"key", key}, {"key_frame", frame}}, {NO_ALPHA, {"node_size", {1}}, {"reach", {1}}}}};
    expect_pixel(state, pass, 1, 1, (twin_output){{-0.5f, -0.5f, -0.5f}, {-0.5f, -0.5f, -0.5f}});
    pass.arguments.inputs[0].texels = random_floats(SIDE, SIDE, 0, 1);
    expect_pixel(state, pass, 1, 1, (twin_output){{0}, {0}});
}

static void wash_remembers_a_near_colour_but_no_other_coverage(void **state)
{
    const float say = 1 / (1 + 0.01f / (3 * 120 * 120 / 65025.0f));
    pass_fixture pass = {"paint/wash",
                         SIDE,
                         SIDE,
                         4,
                         0,
                         {{{"last", halves((vec4){0.6f}, (vec4){0.6f, 0, 0, 1})},
                           {"tracked", ZEROS},
                           {"shown", ZEROS},
                           {"motion", flat((vec4){0, 0, 1, 1})},
                           {"colour", ZEROS},
                           {"key_colour", ZEROS},
                           {"gain", ONES},
                           {"wash", flat((vec4){0.5f})}}}};
    expect_pixel(state, pass, 3, 3, (twin_output){{0.5f + 0.075f * say * say}});
    expect_pixel(state, pass, 12, 3, (twin_output){{0.5f}});
    pass.arguments.inputs[1].texels = TRUSTED;
    expect_pixel(state, pass, 3, 3, (twin_output){{0.5f}});
}

static void tint_adds_the_response_and_the_wash(void **state)
{
    pass_fixture pass = {"paint/tint",
                         SIDE,
                         SIDE,
                         3,
                         3,
                         {{{"shown", ZEROS},
                           {"wash", ZEROS},
                           {"washed", flat((vec4){0, 0.2f})},
                           {"tracked", ZEROS},
                           {"colour", grey(51)},
                           {"key_colour", grey(25.5f)},
                           {"gain", ONES},
                           {"wide_luma", flat((vec4){2})},
                           {"wide_chroma", ZEROS},
                           {"fine_luma", flat((vec4){0.5f})}},
                          {{"blur", {0.5}}}}};
    expect_pixel(state, pass, 3, 3, (twin_output){{0.15f, 0.2f, 0}, {0.5f}});
}

static void old_places_become_offsets(void **state)
{
    pass_fixture pass = {"paint/migrate",
                         SIDE / 2,
                         SIDE / 2,
                         3,
                         0,
                         {{{"places", flat((vec4){1, 0.5f})}},
                          {{"unit", {SIDE}}, {"node_size", {2}}, {"trust", {1}}}}};
    expect_pixel(state, pass, 3, 1, (twin_output){{5, 3, 1}});
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        in_both_stages(prime_multiplies_alpha_in),
        in_both_stages(strokes_lower_a_bold_outline),
        in_both_stages(guides_are_in_the_light_of_the_key),
        in_both_stages(what_is_new_or_moving_weighs_less),
        in_both_stages(the_search_starts_from_what_is_tracked_or_carried),
        in_both_stages(a_searched_tile_joins_a_large_piece_if_it_fits),
        in_both_stages(paint_that_runs_off_the_key_goes_on_from_further_in),
        in_both_stages(the_guides_of_the_user_add_up_and_veto_a_place),
        in_both_stages(a_tile_rests_within_its_allowance),
        in_both_stages(one_searched_tile_wakes_its_square_and_those_in_reach),
        in_both_stages(one_node_spoils_a_tracked_or_a_plain_tile),
        in_both_stages(settle_keeps_fractions_and_fades_over_a_change),
        in_both_stages(knit_evens_a_piece_and_marks_its_seam),
        in_both_stages(a_grade_answers_to_the_footage_and_strokes_do_not),
        in_both_stages(wash_remembers_a_near_colour_but_no_other_coverage),
        in_both_stages(tint_adds_the_response_and_the_wash),
        in_both_stages(old_places_become_offsets),
    };
    return cmocka_run_group_tests(tests, NULL, free_floats);
}
