/* The passes that trace the subject's outline, and give it the paint around it. */
#include "video/paint/fields.h"

#include <math.h>

enum { BAND = 4 }; /* nodes */

/* The share of the way from one node to the next at which a matte passes a half. It is infinite if
 * the matte does not, so that it is never the nearest. */
static float crossing(float_image matte, int x, int y, int right, int down)
{
    float from = floats_at(matte, x, y)[0], to = floats_at(matte, x + right, y + down)[0];
    return (from < 0.5f) == (to < 0.5f) ? INFINITY : (0.5f - from) / (to - from);
}

static twin_output twin_row_distance(const twin_arguments *arguments, int x, int y)
{
    float_image matte = twin_input(arguments, "matte");
    float nearest = twin_uniform(arguments, "reach");
    for (int u = 0; u < matte.width; u++)
        nearest = fminf(nearest, fabsf((float)(u - x) + crossing(matte, u, y, 1, 0)));
    return (twin_output){{nearest, floats_at(matte, x, y)[0]}};
}

/* By brute force, to the outline's crossings of every row and of the node's own column. */
static twin_output twin_silhouette(const twin_arguments *arguments, int x, int y)
{
    float_image matte = twin_input(arguments, "matte");
    float nearest = BAND;
    for (int v = 0; v < matte.height; v++) {
        nearest = fminf(nearest, fabsf((float)(v - y) + crossing(matte, x, v, 0, 1)));
        for (int u = 0; u < matte.width; u++)
            nearest = fminf(nearest,
                            hypotf((float)(u - x) + crossing(matte, u, v, 1, 0), (float)(v - y)));
    }
    return (twin_output){{(floats_at(matte, x, y)[0] < 0.5f ? nearest : -nearest) / BAND}};
}

/* Smooth, so that some nodes are far from any outline. */
static float_image random_matte(void)
{
    float_image coarse = random_floats(5, 4, 0, 1), matte = blank_floats(WIDTH, HEIGHT);
    for (int y = 0; y < HEIGHT; y++)
        for (int x = 0; x < WIDTH; x++)
            matte.texels[y * WIDTH + x] = floats_between(coarse, (float)x / 5.3f, (float)y / 5.3f);
    return matte;
}

static pass_fixture rows_of(float_image matte)
{
    return (pass_fixture){"paint/row_distance",
                          matte.width,
                          matte.height,
                          2,
                          0,
                          {{{"matte", matte, true}}, {{"reach", {BAND}}}}};
}

static pass_fixture silhouette_of(void **state, float_image matte)
{
    float_image rows = probe_pass(state, rows_of(matte), (probe_variant){0}).first;
    return (pass_fixture){"paint/silhouette",
                          matte.width,
                          matte.height,
                          1,
                          1,
                          {{{"rows", rows, true}, {"matte", matte}},
                           {{"reach", {BAND}}, {"band", {BAND}}, {"most_distance", {1.2}}}}};
}

static void row_distance_finds_the_outline_between_nodes(void **state)
{
    pass_fixture pass = rows_of(row_of(0, 0, 0, 0, 0, 0.25f, 1, 1));
    expect_pixel(state, pass, 3, 0, (twin_output){{7 / 3.0f, 0}});
    expect_pixel(state, pass, 7, 0, (twin_output){{5 / 3.0f, 1}});
    expect_pixel(state, pass, 0, 0, (twin_output){{BAND, 0}});
    expect_twin(state, rows_of(random_matte()), twin_row_distance, EXACT, 0);
}

static void the_silhouette_is_the_signed_distance_in_bands(void **state)
{
    float_image corner = ZEROS;
    for (int i = 0; i < SIDE * SIDE; i++)
        corner.texels[i][0] = i % SIDE < 8 && i / SIDE < 8;
    pass_fixture pass = silhouette_of(state, corner);
    assert_between(probe_pixel(state, pass, 6, 2).first[0] * BAND, -1.501, -1.499);
    assert_between(probe_pixel(state, pass, 2, 9).first[0] * BAND, 1.499, 1.501);
    assert_between(probe_pixel(state, pass, 9, 9).first[0] * BAND, 2.499, 2.501);
    for (int trial = 0; trial < 4; trial++) {
        pass = silhouette_of(state, random_matte());
        probe_result found = probe_pass(state, pass, (probe_variant){0});
        for (int i = 0; i < WIDTH * HEIGHT; i++) {
            float expected = twin_silhouette(&pass.arguments, i % WIDTH, i / WIDTH).first[0];
            assert_between(found.first.texels[i][0] - expected, -EXACT, EXACT);
        }
    }
}

static void the_mask_guide_falls_across_the_outline_and_keeps_greys(void **state)
{
    pass_fixture pass = silhouette_of(state, halves((vec4){1}, (vec4){0}));
    float_image guide = probe_pass(state, pass, (probe_variant){0}).second;
    assert_between(guide.texels[0][0], 1 - EXACT, 1 + EXACT);
    assert_between(guide.texels[SIDE - 1][0], -EXACT, EXACT);
    for (int x = 4; x < 12; x++)
        assert_true(guide.texels[x][0] < guide.texels[x - 1][0]);
    assert_between(probe_pixel(state, silhouette_of(state, flat((vec4){0.4f})), 5, 5).second[0],
                   0.01, 0.4);
}

/* The subject is on the left of this column. */
static float_image outline_at(float x)
{
    return sloped_floats(SIDE, SIDE, (vec4){-x / BAND}, (vec4){1.0f / BAND}, (vec4){0});
}

static void the_rim_ends_at_the_paint_that_runs_out_of_the_band(void **state)
{
    pass_fixture bare = {
        "paint/rim", SIDE,
        SIDE,        1,
        0,           {{{"silhouette", outline_at(4.5f)}, {"paint", ONES}}, {{"band", {BAND}}}}};
    pass_fixture inked = with_input(bare, "paint", with_column(ONES, 7, (vec4){0}));
    for (int x = 0; x < SIDE; x++) {
        expect_pixel(state, bare, x, 8, (twin_output){{x <= 4}});
        expect_pixel(state, inked, x, 8, (twin_output){{x <= 7}});
    }
}

static void widen_gives_the_band_the_motion_of_a_confident_subject(void **state)
{
    const twin_output subject = {{2, 1, 1}, {-1, 0, 1, 1}}, background = {{-6, 0, 0.5f}, {0, 3, 1}};
    pass_fixture pass = {"paint/widen",
                         SIDE,
                         SIDE,
                         4,
                         4,
                         {{{"offsets", halves(subject.first, background.first), true},
                           {"motion", halves(subject.second, background.second), true},
                           {"confidence", ONES},
                           {"silhouette", outline_at(7.5f)}},
                          {{"band", {BAND}}}}};
    expect_pixel(state, pass, 2, 5, subject);
    expect_pixel(state, pass, 11, 5, subject);
    expect_pixel(state, pass, 12, 5, background);
    expect_pixel(state, with_input(pass, "confidence", ZEROS), 9, 5, background);
}

static void under_a_front_the_layer_moves_with_its_background(void **state)
{
    const float_image far = flat_floats(8, 8, (vec4){2}), near = flat_floats(8, 8, (vec4){0.5f});
    pass_fixture open = {"paint/hold_out",
                         8,
                         8,
                         4,
                         0,
                         {{{"front", far},
                           {"key_front", far},
                           {"silhouette", far},
                           {"key_silhouette", far},
                           {"offsets", flat_floats(8, 8, (vec4){3, 3, 0.5f, 0.25f})},
                           {"background", flat_floats(8, 8, (vec4){1, -1})},
                           {"stillness", row_of(0)}}}};
    const twin_output tracked = {{3, 3, 0.5f, 0.25f}};
    expect_pixel(state, open, 4, 4, tracked);
    for (int hidden_in = 0; hidden_in < 2; hidden_in++) {
        pass_fixture hidden = open;
        hidden.arguments.inputs[hidden_in].texels = near;
        expect_pixel(state, hidden, 4, 4, (twin_output){{1, -1, 1, 0}});
        hidden.arguments.inputs[2].texels = near;
        expect_pixel(state, hidden, 4, 4, tracked);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        in_both_stages(under_a_front_the_layer_moves_with_its_background),
        in_both_stages(row_distance_finds_the_outline_between_nodes),
        in_both_stages(the_silhouette_is_the_signed_distance_in_bands),
        in_both_stages(the_mask_guide_falls_across_the_outline_and_keeps_greys),
        in_both_stages(the_rim_ends_at_the_paint_that_runs_out_of_the_band),
        in_both_stages(widen_gives_the_band_the_motion_of_a_confident_subject),
    };
    return cmocka_run_group_tests(tests, NULL, free_floats);
}
