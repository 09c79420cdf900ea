/* The passes that describe the key and the frame to the search. */
#include "video/paint/fields.h"

#include <math.h>

/* For nodes of two pixels, with a point at every pixel. */
static twin_output twin_premultiply(const twin_arguments *arguments, int x, int y)
{
    int alpha = (int)twin_uniform(arguments, "alpha");
    vec4 mean = {0};
    for (int i = 0; i < 4; i++) {
        vec4 colour = floats_at(twin_input(arguments, "key"), x + i % 2, y + i / 2);
        for (int c = 0; c < 4; c++)
            mean[c] += colour[c] * (alpha < 0 || c == alpha ? 1 : colour[alpha]) / 4;
    }
    return (twin_output){mean};
}

static void alpha_is_premultiplied_before_the_average(void **state)
{
    pass_fixture pass = {"paint/premultiply",
                         WIDTH,
                         HEIGHT,
                         4,
                         0,
                         {{{"key", halves((vec4){1, 0.5f, 0, 0.5f}, (vec4){0, 1, 1, 0})}},
                          {{"alpha", {3}}, {"first", {0}}, {"spacing", {1}}, {"tap_offset", {0}}}}};
    expect_pixel(state, pass, 7, 0, (twin_output){{0.5f, 0.25f, 0, 0.5f}});
    expect_pixel(state, with_uniform(pass, "spacing", 2), 4, 0, (twin_output){{0}});
    pass = with_uniform(with_uniform(pass, "first", 0.5), "tap_offset", 0.5);
    expect_pixel(state, pass, 7, 0, (twin_output){{0.25f, 0.125f, 0, 0.25f}});
    for (int alpha = -1; alpha <= 3; alpha += 2)
        expect_twin(state, with_uniform(with_input(pass, "key", noise(0, 1)), "alpha", alpha),
                    twin_premultiply, EXACT, 0);
}

static twin_output twin_detail_layer(const twin_arguments *arguments, int x, int y)
{
    const char *shader = "paint/detail_layer.glsl";
    float_image paint = twin_input(arguments, "paint");
    float spacing = tuned_constant(shader, "REACH") * twin_uniform(arguments, "unit") / 2;
    vec4 own = floats_at(paint, x, y), stroke = own;
    for (int v = -2; v <= 2; v++)
        for (int u = -2; u <= 2; u++)
            stroke -= floats_between(paint, (float)x + spacing * (float)u,
                                     (float)y + spacing * (float)v) /
                      25;
    stroke *= tuned_constant(shader, "STROKE_GAIN");
    for (int c = 0; c < 4; c++)
        stroke[c] /= hypotf(1, stroke[c] / tuned_constant(shader, "STROKE_LIMIT"));
    return (twin_output){0.5f + tuned_constant(shader, "BOLD_SHARE") * (own - 0.5f) + stroke};
}

static void the_detail_layer_raises_what_is_faint_and_lowers_what_is_bold(void **state)
{
    pass_fixture pass = {"paint/detail_layer",
                         WIDTH,
                         HEIGHT,
                         4,
                         0,
                         {{{"paint", noise(0.4f, 0.6f)}}, {{"unit", {0.7}}}}};
    expect_twin(state, pass, twin_detail_layer, FILTERED, 0);
    pass = with_input(pass, "paint", with_column(flat((vec4){0.5f}), 8, (vec4){0.51f}));
    assert_between(probe_pixel(state, pass, 1, 5).first[0], 0.5 - EXACT, 0.5 + EXACT);
    assert_between(probe_pixel(state, pass, 8, 5).first[0], 0.515, 0.6);
    pass = with_input(pass, "paint", halves((vec4){0}, (vec4){1}));
    assert_between(probe_pixel(state, pass, 15, 5).first[0] -
                       probe_pixel(state, pass, 0, 5).first[0],
                   0.1, 0.9);
}

static twin_output twin_subdivide(const twin_arguments *arguments, int x, int y)
{
    float step = twin_uniform(arguments, "subdivision");
    return (twin_output){
        floats_between(twin_input(arguments, "nodes"), (float)x / step, (float)y / step)};
}

static void subdivide_puts_points_on_the_nodes_and_between_them(void **state)
{
    pass_fixture pass = {"paint/subdivide",
                         WIDTH,
                         HEIGHT,
                         4,
                         0,
                         {{{"nodes", row_of(0.2f, 0.6f, 0)}}, {{"subdivision", {2}}}}};
    const float expected[] = {0.2f, 0.4f, 0.6f, 0.3f, 0};
    for (int x = 0; x < COUNT_OF(expected); x++)
        expect_pixel(state, pass, x, 0, (twin_output){{expected[x]}});
    expect_twin(state, with_input(pass, "nodes", random_floats(12, 9, 0, 1)), twin_subdivide,
                FILTERED, 0);
}

static double mean_ambiguity(void **state, float_image colour, float_image paint)
{
    pass_fixture pass = {
        "paint/ambiguity", SIDE, SIDE, 1, 0, {{{"colour", colour}, {"paint", paint}}}};
    float_image samples = probe_pass(state, pass, (probe_variant){0}).first;
    double sum = 0;
    for (int i = 0; i < SIDE * SIDE; i++)
        sum += samples.texels[i][0];
    return sum / (SIDE * SIDE);
}

static void paint_is_ambiguous_where_the_colour_does_not_tell_it(void **state)
{
    float_image paint = halves((vec4){0}, (vec4){30, 30, 30} / 255);
    assert_between(mean_ambiguity(state, halves((vec4){1}, (vec4){0}), paint), -EXACT, 10);
    /* About half of all pairs are 30 grey levels apart, which would give 450. */
    assert_between(mean_ambiguity(state, ONES, paint), 330, 520);
}

static void the_colour_guide_is_blurred_and_has_no_gain(void **state)
{
    pass_fixture pass = {"paint/colour_guide",
                         SIDE,
                         SIDE,
                         3,
                         1,
                         {{{"colour", grey(51)}, {"gain", flat((vec4){0.25f, 0.25f, 0.25f})}},
                          {{"spacing", {1.1}}}}};
    expect_pixel(state, pass, 5, 5, (twin_output){{0.8f, 0.8f, 0.8f}, {0.5f}});
    pass = with_input(pass, "gain", flat((vec4){1.04f, 1.04f, 1.04f})); /* mere shading */
    expect_pixel(state, pass, 5, 5, (twin_output){{0.2f, 0.2f, 0.2f}, {0.5f}});
    twin_output dark_side =
        probe_pixel(state, with_input(pass, "colour", halves((vec4){0}, (vec4){1, 1, 1})), 7, 5);
    assert_between(dark_side.first[0], 0.05, 0.45);
    assert_between(dark_side.first[0] + dark_side.second[0], 0.499, 0.501);
}

static void the_position_stays_in_the_key_and_weighs_less_if_new_or_moving(void **state)
{
    pass_fixture pass = {
        "paint/position_guide",
        SIDE,
        SIDE,
        2,
        1,
        {{{"offsets", flat((vec4){4, 1})}, {"motion", TRUSTED}, {"layers", ZEROS}}}};
    expect_pixel(state, pass, 2, 3, (twin_output){{6.0f / SIDE, 4.0f / SIDE}, {1}});
    assert_between(probe_pixel(state, pass, 15, 3).first[0], 0.5, 1 + EXACT);
    assert_between(probe_pixel(state, with_input(pass, "motion", ZEROS), 2, 3).second[0], 0, 0.9);
    assert_between(probe_pixel(state, with_input(pass, "layers", ONES), 2, 3).second[0], 0, 0.9);
}

static void guide_weights_favour_what_is_seen_again_and_a_confident_outline(void **state)
{
    pass_fixture pass = {"paint/guide_weights",
                         SIDE,
                         SIDE,
                         1,
                         1,
                         {{{"motion", halves((vec4){0, 0, 1}, (vec4){0})},
                           {"silhouette", halves((vec4){0.1f}, (vec4){-3})},
                           {"confidence", row_of(0.5f)}},
                          {{"weights", {0.8, 0.25}}}}};
    expect_pixel(state, pass, 3, 3, (twin_output){{1}, {0.4f}});
    expect_pixel(state, pass, 12, 3, (twin_output){{0}, {0.25f}});
}

static void the_guides_of_the_user_add_up(void **state)
{
    pass_fixture signature = {"paint/guide_signature",
                              SIDE,
                              SIDE,
                              4,
                              0,
                              {{{"guide", flat((vec4){0.1f, 0.2f, 0.3f})}, {"sum", ONES}},
                               {{"channels", {2}}, {"first", {3}}, {"scale", {10}}}}};
    expect_pixel(state, signature, 2, 2, (twin_output){{3, 1, 1, 2}});
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        in_both_stages(alpha_is_premultiplied_before_the_average),
        in_both_stages(the_detail_layer_raises_what_is_faint_and_lowers_what_is_bold),
        in_both_stages(subdivide_puts_points_on_the_nodes_and_between_them),
        in_both_stages(paint_is_ambiguous_where_the_colour_does_not_tell_it),
        in_both_stages(the_colour_guide_is_blurred_and_has_no_gain),
        in_both_stages(the_position_stays_in_the_key_and_weighs_less_if_new_or_moving),
        in_both_stages(guide_weights_favour_what_is_seen_again_and_a_confident_outline),
        in_both_stages(the_guides_of_the_user_add_up),
    };
    return cmocka_run_group_tests(tests, NULL, free_floats);
}
