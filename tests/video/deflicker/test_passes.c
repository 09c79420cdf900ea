/* Each pass of de-flickering, on a case worked out by hand. */
#include "support/pass_fixture.h"
#include "video/deflicker/deflicker.h"

#define LEVEL (1 / 255.0f)
#define FLAT(...) flat_floats(8, 8, (vec4){__VA_ARGS__})

static const gpu_uniform RGB = {"channels", {3}};

static void expect(void **state, pass_fixture pass, int x, int y, twin_output expected)
{
    pass.defines = DEFLICKER_DEFINES;
    expect_pixel(state, pass, x, y, expected);
}

static float_image ramp(float start, float slope)
{
    return sloped_floats(8, 8, (vec4){start, start, start, 1}, (vec4){slope, slope, slope},
                         (vec4){0});
}

/* 0.5, plus and minus `swing` in alternate columns. */
static float_image stripes(float swing)
{
    float_image made = FLAT(0);
    for (int i = 0; i < 64; i++)
        made.texels[i] += 0.5f + (i % 2 ? swing : -swing);
    return made;
}

static void response_is_a_covariance(void **state)
{
    /* The taps cover 0 to 7 evenly, whose variance is 5.25. */
    pass_fixture pass = {"deflicker/response",
                         1,
                         1,
                         4,
                         0,
                         {{{"styled", ramp(1, -0.2f)}, {"frame", ramp(0, 0.1f)}}, {RGB}}};
    expect(state, pass, 0, 0, (twin_output){{-0.105f, -0.105f, -0.105f, 0.0525f}});
}

static void compare_subtracts_the_response_to_real_change(void **state)
{
    /* Two pixels on, the mean is 0.4. The footage rose by 8 levels, which the style doubles. */
    pass_fixture pass = {"deflicker/compare",
                         8,
                         8,
                         4,
                         3,
                         {{{"styled", FLAT(0.6f, 0.6f, 0.6f)},
                           {"running_mean", ramp(0, 0.1f)},
                           {"frame", ramp(8 * LEVEL, 0)},
                           {"previous", FLAT(0)},
                           {"flow", FLAT(2, 0)},
                           {"response", FLAT(2, 2, 2, 1)}},
                          {RGB}}};
    float left = 0.2f - 16 * LEVEL;
    expect(state, pass, 2, 3,
           (twin_output){{left, left, left, 0.5f}, {8 * LEVEL, 64 * LEVEL * LEVEL, 1}});
    left = -0.1f - 16 * LEVEL;
    expect(state, pass, 7, 3,
           (twin_output){{left, left, left, 0}, {8 * LEVEL, 64 * LEVEL * LEVEL, 0}});
}

static void the_estimate_keeps_fine_flicker_but_not_misalignment(void **state)
{
    float_image difference = stripes(0.1f), shaky = stripes(0.1f);
    for (int i = 0; i < 64; i++) {
        difference.texels[i][3] = 1;
        shaky.texels[i] = (vec4){shaky.texels[i][0], 225 * LEVEL * LEVEL, 6};
    }
    pass_fixture pass = {"deflicker/estimate_flicker",
                         8,
                         8,
                         4,
                         0,
                         {{{"difference", difference}, {"change", FLAT(0, 0, 6)}}}};
    expect(state, pass, 3, 3, (twin_output){{0.6f, 0.6f, 0.6f, 6}});
    pass.arguments.inputs[1].texels = shaky;
    float mean = (0.6f + 0.92f * 0.4f) / 1.92f;
    expect(state, pass, 3, 3, (twin_output){{mean, mean, mean, 3}});
}

static void walks_are_blended_by_their_weights(void **state)
{
    pass_fixture pass = {"deflicker/blend_walks",
                         8,
                         8,
                         4,
                         0,
                         {{{"earlier", FLAT(0.4f, 0, 0, 1)}, {"later", FLAT(0, 0.4f, 0, 3)}}}};
    expect(state, pass, 1, 1, (twin_output){{0.1f, 0.3f, 0, 4}});
}

static void cells_sum_flicker_by_its_weight(void **state)
{
    pass_fixture pass = {
        "deflicker/sum_flicker",
        1,
        1,
        4,
        4,
        {{{"styled", FLAT(0.5f)}, {"flicker", FLAT(0.1f, 0, 0, 3)}}, {{"channels", {1}}}}};
    expect(state, pass, 0, 0, (twin_output){{4.8f, 0, 0, 36}, {24, 24, 24, 48}});
}

static void correction_uses_the_surroundings_where_there_is_no_past(void **state)
{
    pass_fixture pass = {"deflicker/correct",
                         8,
                         8,
                         4,
                         0,
                         {{{"styled", ramp(0.5f, 0)},
                           {"flicker", FLAT(0.2f, 0, 0, 3)},
                           {"broad", FLAT(0, 0.1f, 0, 0.5f)},
                           {"brightness", ramp(0.5f, 0)}},
                          {RGB, {"memory", {0.5}}, {"is_blank", {0}}}}};
    expect(state, pass, 1, 1, (twin_output){{0.35f, 0.5f, 0.5f, 2.5f}});
    pass.arguments.inputs[1].texels = FLAT(0.2f, 0, 0, 0);
    expect(state, pass, 1, 1, (twin_output){{0.5f, 0.45f, 0.5f, 1}});
    pass.arguments.uniforms[2].value[0] =
        1; /* a blank frame is all prediction, and adds no weight */
    expect(state, pass, 1, 1, (twin_output){{0.5f, 0.4f, 0.5f, 0}});
}

static void lost_contrast_comes_back(void **state)
{
    /* The detail of stripes is 1.8 times their swing, and half that in the two outer columns. */
    pass_fixture contrast = {"deflicker/measure_contrast",
                             1,
                             1,
                             2,
                             0,
                             {{{"styled", stripes(0.4f)}, {"corrected", stripes(0.2f)}}, {RGB}}};
    float energy = 0.36f * 0.36f * 6.5f / 8;
    expect(state, contrast, 0, 0, (twin_output){{4 * energy, energy}});
    pass_fixture restore = {
        "deflicker/restore_contrast",
        8,
        8,
        2,
        0,
        {{{"styled", FLAT(0.5f, 0.25f)}, {"corrected", stripes(0.1f)}, {"contrast", FLAT(4, 1)}},
         {{"channels", {2}}, {"strength", {0.5}}, {"rise", {0.25}}, {"is_premultiplied", {0}}}}};
    expect(state, restore, 3, 3, (twin_output){{0.64f, 0.25f}});
    restore.arguments.inputs[1].texels = FLAT(9);
    expect(state, restore, 3, 3, (twin_output){{1.25f, 0.25f}});
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        in_both_stages(response_is_a_covariance),
        in_both_stages(compare_subtracts_the_response_to_real_change),
        in_both_stages(the_estimate_keeps_fine_flicker_but_not_misalignment),
        in_both_stages(walks_are_blended_by_their_weights),
        in_both_stages(cells_sum_flicker_by_its_weight),
        in_both_stages(correction_uses_the_surroundings_where_there_is_no_past),
        in_both_stages(lost_contrast_comes_back),
    };
    return cmocka_run_group_tests(tests, NULL, free_floats);
}
