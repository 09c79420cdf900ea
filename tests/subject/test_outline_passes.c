/* Each pass that the silhouette adds to the segmenter's step, on a case worked out by hand. */
#include "subject/sheets.h"

#include <math.h>

static void a_change_from_the_clean_plate_counts_unless_it_is_a_shadow(void **state)
{
    pass_fixture pass = {"subject/outline_cues",
                         16,
                         16,
                         1,
                         0,
                         {{{"colour", flat((vec4){0.8f, 0.5f, 0.5f})},
                           {"probability", flat((vec4){1})},
                           {"odds", flat((vec4){1})},
                           {"layers", flat((vec4){0})},
                           {"clean_plate", flat((vec4){0.2f, 0.5f, 0.5f})},
                           {"difference", flat((vec4){-0.5f})}},
                          {{"backdrop_weights", {4, 9}}}}};
    /* The odds, the depth inside the last probability, the backdrop, and the change. */
    expect_pixel(state, pass, 8, 8, (twin_output){{1 + 2 - 2 + 4}});
    pass.arguments.inputs[1].texels = flat((vec4){0});
    expect_pixel(state, pass, 8, 8, (twin_output){{1 - 2 + 0.2f * 4}});
    pass.arguments.inputs[0].texels = flat((vec4){0.1f, 0.5f, 0.5f});
    expect_pixel(state, pass, 8, 8, (twin_output){{1 - 2}});
    pass.arguments.inputs[0].texels = flat((vec4){0.2f, 0.5f, 0.5f});
    expect_pixel(state, pass, 8, 8, (twin_output){{1 - 2 - 3}});
}

static void the_clean_plate_is_slow_to_take_in_what_differs(void **state)
{
    pass_fixture pass = {"subject/clean_plate",
                         16,
                         16,
                         4,
                         0,
                         {{{"colour", flat((vec4){0.7f})},
                           {"probability", flat((vec4){0})},
                           {"layers", flat((vec4){1})},
                           {"clean_plate", flat((vec4){0.5f, 0, 0, 0.1f})}},
                          {{"is_first"}}}};
    expect_pixel(state, pass, 8, 8, (twin_output){{0.6f, 0, 0, 0.125f}});
    expect_pixel(state, pass, 15, 8, (twin_output){{0.7f, 0, 0, 6 * LEVEL}}); /* new to the frame */
    pass.arguments.inputs[0].texels = flat((vec4){1});
    expect_pixel(state, pass, 8, 8, (twin_output){{0.525f, 0, 0, 0.125f + LEVEL}});
    pass.arguments.inputs[1].texels = flat((vec4){1});
    expect_pixel(state, pass, 8, 8, (twin_output){{0.5f, 0, 0, 0.1f + 0.3f * LEVEL}});
    pass.arguments.uniforms[0].value[0] = 1;
    expect_pixel(state, pass, 8, 8, (twin_output){{1, 0, 0, 1}});
}

static void edge_matting_gives_a_mixed_pixel_its_share(void **state)
{
    pass_fixture pass = {"subject/edge_matting",
                         7,
                         1,
                         1,
                         1,
                         {{{"colour", row_of(1, 1, 1, 0.25f, 0, 0, 0)},
                           {"probability", row_of(1, 1, 1, 0.5f, 0, 0, 0)}}}};
    expect_pixel(state, pass, 3, 0, (twin_output){{0.25f}, {1}});
    pass.arguments.inputs[0].texels = row_of(1, 1, 1, 1, 1, 1, 1);
    expect_pixel(state, pass, 3, 0, (twin_output){{0.5f}, {0}});
}

static void the_outline_s_distance_starts_higher_on_a_guess(void **state)
{
    pass_fixture pass = {"subject/outline_costs",
                         3,
                         1,
                         3,
                         0,
                         {{{"separability", flat((vec4){0})}, {"probability", row_of(1, 1, 0)}},
                          {{"is_drawn"}, {"step_length", {2}}}}};
    expect_pixel(state, pass, 0, 0, (twin_output){{1e4f, 2, 2}});
    expect_pixel(state, pass, 1, 0, (twin_output){{12, 2, 2}});
    pass.arguments.inputs[0].texels = flat((vec4){1});
    expect_pixel(state, pass, 1, 0, (twin_output){{0.2f * 12, 2, 2}});
    pass.arguments.uniforms[0].value[0] = 1;
    expect_pixel(state, pass, 1, 0, (twin_output){{0, 2, 2}});
}

static void the_outline_s_odds_sum_its_cues(void **state)
{
    pass_fixture pass = {"subject/outline_odds",
                         9,
                         1,
                         2,
                         0,
                         {{{"probability", row_of(0, 0, 0, 0, 0.5f, 1, 1, 1, 1)},
                           {"odds", flat((vec4){2})},
                           {"resemblance", flat((vec4){0.25f})},
                           {"matches", flat((vec4){2})},
                           {"motion", ramp_of(9, 0, 0.45f)},
                           {"difference", ramp_of(9, -1.25f, 0.25f)},
                           {"key_distance", ramp_of(9, 0, 0.5f)}},
                          {{"is_key"}, {"bounds", {0, 0, 8, 0}}, {"backdrop_weight", {5}}}}};
    /* The bias, the odds, the resemblance, the motions 6 pixels apart, and the backdrop. */
    float cues = -1.1f + 0.5f * 2 + 4 * 0.25f + 0.7f * logf(3) + 5, depth = 1.2f * logf(2);
    expect_pixel(state, pass, 4, 0, (twin_output){{0.5f * (cues - depth), 0.5f}});
    expect_pixel(state, pass, 7, 0, (twin_output){{0}});
    pass.arguments.uniforms[0].value[0] = 1;
    expect_pixel(state, pass, 4, 0, (twin_output){{0.5f * (2.5f - depth), 0.5f}});
}

static void pooling_adds_the_last_odds_from_where_the_subject_was(void **state)
{
    pass_fixture pass = {"subject/pool_odds",
                         4,
                         4,
                         2,
                         0,
                         {{{"outline_odds", flat((vec4){0.2f, 0.1f})},
                           {"pooled_odds", ramp_of(4, 0, 1)},
                           {"layers", flat((vec4){0, 0, 4, 0})}},
                          {{"memory", {0.5}}}}};
    float gaussian = 3.7574f * 3.7574f; /* of sigma 3, summed at -9, -7 and so on to 9 */
    expect_pixel(state, pass, 1, 1, (twin_output){{0.2f * gaussian + 0.5f * 2, 0.1f * gaussian}});
}

static void the_outline_is_steadied_unless_it_leaps(void **state)
{
    pass_fixture pass = {"subject/matte",
                         16,
                         16,
                         1,
                         1,
                         {{{"probability", flat((vec4){0.5f})},
                           {"pooled_odds", flat((vec4){0, 10})},
                           {"motion", flat((vec4){2, 0, 1})},
                           {"last_matte", ramp_of(16, 0, 0.1f)}},
                          {{"scale", {1}}, {"memory", {0.5}}}}};
    expect_pixel(state, pass, 5, 5, (twin_output){{(0.5f + 0.7f) / 2}, {0.5f}});
    pass.arguments.inputs[1].texels = flat((vec4){0});
    expect_pixel(state, pass, 11, 5, (twin_output){{0.5f}, {1}});
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        in_both_stages(a_change_from_the_clean_plate_counts_unless_it_is_a_shadow),
        in_both_stages(the_clean_plate_is_slow_to_take_in_what_differs),
        in_both_stages(edge_matting_gives_a_mixed_pixel_its_share),
        in_both_stages(the_outline_s_distance_starts_higher_on_a_guess),
        in_both_stages(the_outline_s_odds_sum_its_cues),
        in_both_stages(pooling_adds_the_last_odds_from_where_the_subject_was),
        in_both_stages(the_outline_is_steadied_unless_it_leaps),
    };
    return cmocka_run_group_tests(tests, NULL, free_floats);
}
