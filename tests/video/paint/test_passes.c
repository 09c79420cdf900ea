/* Each pass that paints a frame from one key, on a case worked out by hand. */
#include "support/pass_fixture.h"

#include <math.h>
#include <string.h>

enum { SIDE = 16, CELLS = SIDE / 4 };

static float_image flat(vec4 value)
{
    return flat_floats(SIDE, SIDE, value);
}

static float_image grey(float levels)
{
    return flat((vec4){levels, levels, levels} / 255);
}

static float_image across(vec4 slope)
{
    return sloped_floats(SIDE, SIDE, (vec4){0}, slope, (vec4){0});
}

/* `left` up to the middle, and `right` from there. */
static float_image halves(vec4 left, vec4 right)
{
    float_image made = flat(left);
    for (int i = 0; i < SIDE * SIDE; i++)
        made.texels[i] = i % SIDE < SIDE / 2 ? left : right;
    return made;
}

#define ONES flat((vec4){1, 1, 1, 1})
#define ZEROS flat((vec4){0})
#define TRUSTED flat((vec4){0, 0, 1})

static const gpu_uniform OPAQUE = {"alpha", {-1}};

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
                         {{{"paint", halves((vec4){0}, (vec4){1})}, {"key_colour", ZEROS}}}};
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
                         0,
                         {{{"field", flat((vec4){1, 0, 0.5f})}, {"motion", flat((vec4){2, 0, 1})}},
                          {{"inset", {0.5}}}}};
    expect_pixel(state, pass, 12, 4, (twin_output){{3, 0, 0.5f}});
    expect_pixel(state, pass, 13, 4, (twin_output){{-5, 0, 0.5f}});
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
    pass_fixture pass = {
        "paint/rest", CELLS, CELLS, 1, 0, {{{"places", places}}, {{"spacing", {1}}}}};
    expect_pixel(state, pass, 0, 0, (twin_output){{1}});
    expect_pixel(state, pass, 1, 0, (twin_output){{0}});
    pass.arguments.uniforms[0].value[0] = 2;
    expect_pixel(state, pass, 0, 0, (twin_output){{0}});
    expect_pixel(state, pass, 1, 0, (twin_output){{1}});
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
    settled.texels[5 * SIDE + 3][0] = 0.9f;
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
    expect_pixel(state, pass, 3, 5, (twin_output){{0.1f, 0, 0, 0}, {2, 2, 20}});
    expect_pixel(state, pass, 8, 5, (twin_output){{20, 0, 0, 1}, {4, 0, 0}});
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
        {{{"key", key}, {"key_frame", frame}}, {OPAQUE, {"node_size", {1}}, {"reach", {1}}}}};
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

static pass_fixture render_of(float_image shown, float_image key, double relight)
{
    return (pass_fixture){"paint/render",
                          SIDE,
                          SIDE,
                          1,
                          1,
                          {{{"shown", shown},
                            {"key", key},
                            {"tracked", TRUSTED},
                            {"gain", flat((vec4){0.5f, 0.5f, 0.5f, 1})},
                            {"frame", ZEROS},
                            {"key_frame", ZEROS},
                            {"flow", ZEROS},
                            {"last", ONES},
                            {"tint", ZEROS},
                            {"answer", ZEROS}},
                           {OPAQUE,
                            {"node_size", {1}},
                            {"colour_share", {1}},
                            {"relight", {relight}},
                            {"is_grey", {0}}}}};
}

static void render_is_cubic_relit_and_faded(void **state)
{
    float_image edge = halves((vec4){0}, (vec4){0.8f});
    expect_pixel(state, render_of(flat((vec4){0.5f}), edge, 0), 7, 3, (twin_output){{0.4f}});
    expect_pixel(state, render_of(flat((vec4){0.5f}), edge, 0), 8, 3, (twin_output){{0.8f}});
    expect_pixel(state, render_of(ZEROS, edge, 0.5), 9, 3, (twin_output){{0.6f}});
    expect_pixel(state, render_of(flat((vec4){0, 0, 0.25f}), edge, 0), 3, 3,
                 (twin_output){{0.25f}});
}

static void render_mixes_only_at_a_seam(void **state)
{
    pass_fixture pass =
        render_of(halves((vec4){-4, 0, 0, 1}, (vec4){5, 0, 0, 1}), halves((vec4){0}, (vec4){1}), 0);
    const float column = 2 / 3.0f + 2 * 0.5f;
    expect_pixel(state, pass, 7, 3, (twin_output){{column / (2 * column + 1 + 4 / 3.0f)}});
    expect_pixel(state, pass, 6, 3, (twin_output){{0}});
}

static void keep_luma_gives_up_saturation_first(void **state)
{
    pass_fixture pass = {
        "paint/keep_luma",
        1,
        1,
        4,
        0,
        {{{"painted", flat((vec4){0.4f, 0.3f, 0.3f, 0.5f})}, {"frame", grey(127.5f)}},
         {{"is_grey", {0}}, {"is_bounded", {1}}}}};
    expect_pixel(state, pass, 0, 0, (twin_output){{0.5701f, 0.4701f, 0.4701f, 0.5f}});
    pass.arguments.inputs[1].texels = grey(255);
    expect_pixel(state, pass, 0, 0, (twin_output){{1, 1, 1, 0.5f}});
}

static void passes_follow_the_chosen_key(void **state)
{
    float_image choice = halves((vec4){0}, (vec4){1});
    pass_fixture places = {"paint/passes",
                           SIDE,
                           SIDE,
                           2,
                           1,
                           {{{"shown", flat((vec4){0.25f})},
                             {"later_shown", flat((vec4){0, 2})},
                             {"tracked", ZEROS},
                             {"later_tracked", flat((vec4){0, 0, 0.75f})},
                             {"choice", choice}},
                            {{"node_size", {2}}}}};
    expect_pixel(state, places, 3, 0, (twin_output){{0.25f, 15.5f / SIDE}, {0.75f}});
    expect_pixel(state, places, 9, 0, (twin_output){{9.5f / SIDE, 11.5f / SIDE}, {0.75f}});

    float_image ten_levels = flat((vec4){log2f(1 + 1200 / 8.0f) / 16});
    pass_fixture error = {"paint/difference",
                          SIDE,
                          SIDE,
                          1,
                          0,
                          {{{"error", ZEROS}, {"later_error", ten_levels}, {"choice", choice}}}};
    expect_pixel(state, error, 3, 0, (twin_output){{0}});
    expect_pixel(state, error, 9, 0, (twin_output){{10 / 255.0f}});
    pass_fixture share = {"paint/unexplained",
                          1,
                          1,
                          1,
                          0,
                          {{{"error", choice}, {"later_error", ten_levels}}, {{"regions", {1}}}}};
    expect_pixel(state, share, 0, 0, (twin_output){{0.5f}});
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
        in_both_stages(settle_keeps_fractions_and_fades_over_a_change),
        in_both_stages(knit_evens_a_piece_and_marks_its_seam),
        in_both_stages(a_grade_answers_to_the_footage_and_strokes_do_not),
        in_both_stages(wash_remembers_a_near_colour_but_no_other_coverage),
        in_both_stages(tint_adds_the_response_and_the_wash),
        in_both_stages(render_is_cubic_relit_and_faded),
        in_both_stages(render_mixes_only_at_a_seam),
        in_both_stages(keep_luma_gives_up_saturation_first),
        in_both_stages(passes_follow_the_chosen_key),
        in_both_stages(old_places_become_offsets),
    };
    return cmocka_run_group_tests(tests, NULL, free_floats);
}
