/* The passes that make the pixels of a frame from one key. */
#include "video/paint/fields.h"

#include <math.h>

static twin_output twin_seamless(const twin_arguments *arguments, int x, int y)
{
    for (int i = 0; i < 36; i++)
        if (floats_at(twin_input(arguments, "nnf"), 4 * x - 1 + i % 6, 4 * y - 1 + i / 6)[3] > 0)
            return (twin_output){{0}};
    return (twin_output){{1}};
}

static void one_seam_spoils_its_tile_and_those_that_touch_it(void **state)
{
    pass_fixture pass = {
        "paint/seamless_tiles", 6, 5, 1, 0, {{{"nnf", with_column(ZEROS, 4, (vec4){0, 0, 0, 1})}}}};
    for (int x = 0; x < CELLS; x++)
        expect_pixel(state, pass, x, 1, (twin_output){{x > 1}});
    float_image nnf = noise(0, 1);
    for (int i = 0; i < WIDTH * HEIGHT; i++)
        nnf.texels[i][3] = nnf.texels[i][3] < 0.02f;
    expect_twin(state, with_input(pass, "nnf", nnf), twin_seamless, EXACT, 0);
}

static float cubic_weight(int tap, bool is_between)
{
    float outer = tuned_constant("paint/upsample_key.glsl", "SHARPNESS") / 8;
    if (!is_between)
        return tap == 0;
    return tap == 0 || tap == 1 ? 0.5f - outer : outer;
}

static twin_output twin_upsample(const twin_arguments *arguments, int x, int y)
{
    float_image key = twin_input(arguments, "key");
    bool is_across = x % 2 && x / 2 < key.width - 1, is_down = y % 2 && y / 2 < key.height - 1;
    vec4 sum = {0}, low = floats_at(key, x / 2, y / 2), high = low, near_low = low, near_high = low;
    for (int v = -1; v <= 2; v++) {
        for (int u = -1; u <= 2; u++) {
            vec4 tap = floats_at(key, x / 2 + u, y / 2 + v);
            sum += cubic_weight(u, is_across) * cubic_weight(v, is_down) * tap;
            for (int c = 0; c < 4; c++) {
                low[c] = fminf(low[c], tap[c]);
                high[c] = fmaxf(high[c], tap[c]);
                bool is_near = (u == 0 || u == 1) && (v == 0 || v == 1);
                near_low[c] = is_near ? fminf(near_low[c], tap[c]) : near_low[c];
                near_high[c] = is_near ? fmaxf(near_high[c], tap[c]) : near_high[c];
            }
        }
    }
    for (int c = 0; c < 4; c++)
        sum[c] = clamp_float(sum[c], fmaxf(low[c], 2 * near_low[c] - near_high[c]),
                             fminf(high[c], 2 * near_high[c] - near_low[c]));
    return (twin_output){sum};
}

static void upsampling_keeps_the_pixels_and_adds_no_halo(void **state)
{
    pass_fixture pass = {
        "paint/upsample_key",
        2 * WIDTH,
        2 * HEIGHT,
        4,
        0,
        {{{"key", halves((vec4){0.2f, 0, 0, 0}, (vec4){0.8f, 0, 0, 0.5f}), true}}, {NO_ALPHA}}};
    for (int x = 13; x <= 17; x++) {
        float share = clamp_float((float)(x - 14) / 2, 0, 1);
        expect_pixel(state, pass, x, 7, (twin_output){{0.2f + 0.6f * share, 0, 0, 0.5f * share}});
        expect_pixel(state, with_uniform(pass, "alpha", 3), x, 7,
                     (twin_output){{0.4f * share, 0, 0, 0.5f * share}});
    }
    expect_twin(state, with_input(pass, "key", noise(0, 1)), twin_upsample, EXACT, 0);
}

static pass_fixture render_of(float_image nnf, float_image key)
{
    return (pass_fixture){"paint/render",
                          SIDE,
                          SIDE,
                          1,
                          0,
                          {{{"nnf", nnf, true},
                            {"linear_nnf", nnf},
                            {"seam_shift", ZEROS},
                            {"key", key, true},
                            {"premultiplied_key", key},
                            {"gain", flat((vec4){0.5f, 0.5f, 0.5f, 1})},
                            {"frame", grey(76.5f)},
                            {"key_frame", grey(127.5f)},
                            {"base_layer", ZEROS},
                            {"to_luma", flat_cells((vec4){0})},
                            {"to_chroma", flat_cells((vec4){0})}},
                           {NO_ALPHA, {"node_size", {1}}, {"relight", {0}}, {"is_grey", {0}}}}};
}

static vec4 rendered(void **state, pass_fixture pass, const char *defines, int x)
{
    return floats_at(probe_pass(state, pass, (probe_variant){defines}).first, x, 3);
}

static void render_is_cubic_and_relit(void **state)
{
    pass_fixture pass = render_of(flat((vec4){0.5f}), halves((vec4){0}, (vec4){0.8f}));
    expect_pixel(state, pass, 7, 3, (twin_output){{0.4f}});
    expect_pixel(state, pass, 8, 3, (twin_output){{0.8f}});
    pass = with_uniform(pass, "relight", 0.5);
    expect_pixel(state, pass, 9, 3, (twin_output){{0.6f}});
    assert_texel(rendered(state, pass, "#define NO_RELIGHT", 9), 0.8f);
    pass = with_uniform(with_input(pass, "key", ONES), "alpha", 1);
    assert_texel(rendered(state, pass, NULL, 9), 0.75f, 1, 0.75f, 1);
}

static void render_reads_a_doubled_key_in_half_pixels(void **state)
{
    float_image doubled =
        sloped_floats(2 * SIDE, 2 * SIDE, (vec4){0}, (vec4){0.02f}, (vec4){0, 0.02f});
    pass_fixture pass =
        with_input(render_of(flat_floats(SIDE / 2, SIDE / 2, (vec4){0.75f, -0.5f}), ZEROS),
                   "premultiplied_key", doubled);
    assert_texel(rendered(state, with_uniform(pass, "node_size", 2), "#define DOUBLED", 4), 0.22f,
                 0.08f);
}

static void at_a_seam_render_takes_one_side_and_not_their_mean(void **state)
{
    pass_fixture pass =
        render_of(halves((vec4){-4, 0, 0, 1}, (vec4){5, 0, 0, 1}), halves((vec4){0}, (vec4){1}));
    expect_pixel(state, pass, 6, 3, (twin_output){{0}});
    assert_between(rendered(state, pass, NULL, 7)[0], -EXACT, 0.08);
    assert_between(rendered(state, pass, NULL, 8)[0], 0.92, 1 + EXACT);
    assert_between(rendered(state, with_input(pass, "seam_shift", flat((vec4){0.9f})), NULL, 8)[0],
                   -EXACT, 0.2);
    /* A lone node is outvoted. */
    float_image nnf = flat((vec4){-4, 0, 0, 1});
    nnf.texels[3 * SIDE + 7][0] = 5;
    assert_between(rendered(state, render_of(nnf, halves((vec4){0}, (vec4){1})), NULL, 7)[0],
                   -EXACT, 0.2);
}

static void a_feathered_render_shifts_each_piece_before_the_vote(void **state)
{
    pass_fixture pass =
        render_of(halves((vec4){-4, 0, 0, 1}, (vec4){5}), halves((vec4){0}, (vec4){1}));
    probe_variant feathered = {"#define FEATHERED",
                               {{{"feathers", halves((vec4){0.4f, -0.1f}, (vec4){-0.6f})}}}};
    float_image result = probe_pass(state, pass, feathered).first;
    for (int x = 5; x < 11; x++)
        assert_texel(floats_at(result, x, 3), 0.4f);
}

static void a_graded_render_responds_to_the_footage_and_takes_the_base_layer(void **state)
{
    /* With the gain divided out, the frame is 0.1 brighter than the key's frame. */
    pass_fixture pass = with_input(render_of(ZEROS, grey(102)), "to_luma", flat_cells((vec4){2}));
    assert_texel(rendered(state, pass, "#define GRADED", 5), 0.6f, 0.4f, 0.4f);
    pass = with_input(pass, "base_layer", flat((vec4){0, 0.8f, 0.2f, 0.5f}));
    assert_texel(rendered(state, pass, "#define GRADED", 5), 0.6f, 0.6f, 0.3f);
}

static void a_grade_has_a_response_and_strokes_have_none(void **state)
{
    float_image frame = random_floats(SIDE, SIDE, 0, 1), key = blank_floats(SIDE, SIDE);
    for (int i = 0; i < SIDE * SIDE; i++)
        key.texels[i] = 0.9f - 0.5f * frame.texels[i];
    pass_fixture pass = {
        "paint/grade_response",
        CELLS,
        CELLS,
        3,
        3,
        {{{"key", key, true}, {"key_frame", frame, true}}, {NO_ALPHA, {"node_size", {1}}}}};
    expect_pixel(state, pass, 1, 1, (twin_output){{-0.5f, -0.5f, -0.5f}, {-0.5f, -0.5f, -0.5f}});
    expect_pixel(state, with_input(pass, "key", random_floats(SIDE, SIDE, 0, 1)), 1, 1,
                 (twin_output){{0}, {0}});
    expect_pixel(state, with_input(pass, "key_frame", ONES), 1, 1, (twin_output){{0}, {0}});
}

static void the_base_layer_evens_an_untracked_grade_in_space_and_time(void **state)
{
    pass_fixture pass = {"paint/base_layer",
                         SIDE,
                         SIDE,
                         4,
                         0,
                         {{{"nnf", ZEROS},
                           {"offsets", ZEROS},
                           {"motion", ONES},
                           {"colour", grey(51)},
                           {"key_colour", grey(25.5f)},
                           {"gain", ONES},
                           {"key", grey(102)},
                           {"last", ZEROS},
                           {"to_luma", flat_cells((vec4){1})},
                           {"to_chroma", flat_cells((vec4){0})}},
                          {NO_ALPHA, {"unit", {1}}}}};
    expect_pixel(state, pass, 7, 7, (twin_output){{0.5f, 0.4f, 0.4f, 1}});
    expect_pixel(state, with_input(pass, "offsets", TRUSTED), 7, 7,
                 (twin_output){{0.5f, 0.4f, 0.4f, 0}});
    expect_pixel(state, with_input(pass, "to_luma", flat_cells((vec4){0})), 7, 7,
                 (twin_output){{0.4f, 0.4f, 0.4f, 0}});
    assert_between(probe_pixel(state, with_input(pass, "last", ONES), 7, 7).first[1], 0.5, 1);
    pass = with_input(pass, "key", halves((vec4){0}, (vec4){0, 1}));
    float alike = probe_pixel(state, pass, 7, 7).first[1];
    assert_between(alike, 0.2, 0.6);
    pass = with_input(pass, "key_colour", halves((vec4){0.2f, 0.2f, 0.2f}, (vec4){1, 1, 1}));
    assert_between(probe_pixel(state, pass, 7, 7).first[1], 0, 0.6 * alike);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        in_both_stages(one_seam_spoils_its_tile_and_those_that_touch_it),
        in_both_stages(upsampling_keeps_the_pixels_and_adds_no_halo),
        in_both_stages(render_is_cubic_and_relit),
        in_both_stages(render_reads_a_doubled_key_in_half_pixels),
        in_both_stages(at_a_seam_render_takes_one_side_and_not_their_mean),
        in_both_stages(a_feathered_render_shifts_each_piece_before_the_vote),
        in_both_stages(a_graded_render_responds_to_the_footage_and_takes_the_base_layer),
        in_both_stages(a_grade_has_a_response_and_strokes_have_none),
        in_both_stages(the_base_layer_evens_an_untracked_grade_in_space_and_time),
    };
    return cmocka_run_group_tests(tests, NULL, free_floats);
}
