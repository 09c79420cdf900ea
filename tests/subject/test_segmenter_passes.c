/* Each pass of the segmenter, on a case worked out by hand. */
#include "subject/constants.h"
#include "subject/sheets.h"

#include <math.h>

static void shrink_averages_and_turns_to_opponents(void **state)
{
    pass_fixture grey = {
        "subject/shrink",
        1,
        1,
        3,
        3,
        {{{"frame", pair_of((vec4){0}, (vec4){0.46f, 0.46f, 0.46f})}}, {{"scale", {2}}}}};
    expect_pixel(state, grey, 0, 0,
                 (twin_output){{0.86f * (0.23f + 0.5f) / 2, 0.5f, 0.5f}, {0.23f, 0.23f, 0.23f}});
}

static void a_dot_is_blurred_and_counts_as_rough(void **state)
{
    pass_fixture dot = {
        "subject/descriptor_blur", 7, 1, 4, 0, {{{"colour", row_of(0, 0, 0, 0.3f, 0, 0, 0)}}}};
    expect_pixel(state, dot, 3, 0, (twin_output){{0.1f, 0, 0, 5 * 0.2f}});
    expect_pixel(state, dot, 4, 0, (twin_output){{0.06f, 0, 0, 5 * 0.06f}});
}

static void motion_is_shrunk_and_checked(void **state)
{
    /* Two shrunk pixels of motion, which miss by their tolerance, as does the colour. */
    pass_fixture moved = {"subject/motion",
                          8,
                          8,
                          4,
                          0,
                          {{{"flow", flat((vec4){4})},
                            {"onward", flat((vec4){-4, 2 * 0.85f})},
                            {"colour", flat((vec4){10 * LEVEL})},
                            {"last_colour", flat((vec4){0})}},
                           {{"scale", {2}}}}};
    expect_pixel(state, moved, 1, 1, (twin_output){{2, 0, 0.5f, 0.25f}});
}

static void motion_cells_keep_the_subject_out_of_the_background(void **state)
{
    pass_fixture cell = {
        "subject/motion_cells",
        2,
        2,
        4,
        3,
        {{{"motion", flat((vec4){1, 2, 0.5f, 0.25f})}, {"probability", flat((vec4){1})}}}};
    expect_pixel(state, cell, 0, 0, (twin_output){{1, 2, 0.25f, 0.5f}, {1, 2, 0}});
    cell.arguments.inputs[1].texels = flat((vec4){0});
    expect_pixel(state, cell, 0, 0, (twin_output){{0}, {1, 2, 0.5f}});
}

static void layers_fall_back_on_the_camera_and_the_velocity(void **state)
{
    /* The camera moves cell 0 by 1 and cell 1 by 3, and the latter moves by 2 more. */
    const float camera[6][2] = {{2}, {4}};
    pass_fixture cells = {"subject/motion_layers",
                          2,
                          1,
                          4,
                          3,
                          {{{"subject", pair_of((vec4){0, 0, 0, 1}, (vec4){0})},
                            {"background", pair_of((vec4){0}, (vec4){5, 0, 0.04f})}},
                           {{"camera", .array = camera[0]}, {"velocity", {7, 8}}}}};
    expect_pixel(state, cells, 0, 0, (twin_output){{1 + 2 * 0.5f, 0, 7, 8}, {1, 0, 0.8f}});
}

static void the_log_odds_sum_the_cues(void **state)
{
    const float change = 27 * LEVEL;
    pass_fixture cues = {"subject/log_odds",
                         16,
                         16,
                         1,
                         0,
                         {{{"resemblance", flat((vec4){0.5f})},
                           {"history", flat((vec4){0})},
                           {"motion", flat((vec4){1, 0, 1, 0})},
                           {"plate", flat((vec4){0, 0.5f, 0.5f, 1})},
                           {"colour", flat((vec4){change, 0.5f, 0.5f})},
                           {"probability", flat((vec4){1})},
                           {"layers", flat((vec4){0, 0, 1, 0})},
                           {"camera", flat((vec4){0, 0, 1})},
                           {"colour_model", flat_floats(64, 64, (vec4){0.099f, 0.999f})},
                           {"key_pose", flat((vec4){20, 20, 8})},
                           {"pose", flat((vec4){8, 8, 4})},
                           {"matches", flat((vec4){22, 20, 22, 22})}},
                          {{"velocity", {1, 0}}, {"usual_match_error", {0}}}}};
    /* The pixel is expected at 22, 20 of the key. The background's match misses that by its scale.
     */
    float looks = 0.4f + 1.8f * 0.5f + (2.5f - 2.1f / 2) - 0.4f * logf(0.1f) + 1.6f;
    float plate = 2.3f * logf(2), flow = -3.2f + 0.3f * logf(2) + 1.4f;
    expect_pixel(state, cues, 8, 8, (twin_output){{looks + plate + flow}});
    pass_fixture odd = cues, shaded = cues;
    odd.arguments.inputs[0].texels = flat((vec4){0.5f, 3}); /* twice the noise */
    expect_pixel(state, odd, 8, 8, (twin_output){{looks + plate + flow - 3.5f * logf(2)}});
    shaded.arguments.inputs[3].texels = flat((vec4){2 * change, 0.5f, 0.5f, 1});
    expect_pixel(state, shaded, 8, 8, (twin_output){{looks + plate / 2 + flow}});
}

static void the_colour_model_averages_the_histograms(void **state)
{
    enum { SIDE = SUBJECT_HISTOGRAM_SIDE, GREY_X = 16 * 0 + 9, GREY_Y = 16 * 2 + 8 };
    gpu *gpu = test_gpu(state);
    gpu_texture *held[] = {
        upload_floats(gpu, flat((vec4){0.5f, 0.5f, 0.5f})),
        upload_floats(gpu, row_of(1, 1, 1, 1, 0)),
        upload_floats(gpu, flat_floats(SIDE, SIDE, (vec4){0.2f, 0.2f})),
        gpu_acquire(gpu, "counts", SIDE, 2 * SIDE, gpu_count_format(gpu)),
        gpu_acquire(gpu, "model", SIDE, SIDE, GPU_RGBA32F),
    };
    gpu_scatter(gpu, 4, 1,
                &(gpu_pass){"subject/count_colours",
                            .inputs = {{"colour", held[0]}, {"probability", held[1]}},
                            .uniforms = {{"corner", {1, 0}}}, .target = held[3]});
    gpu_run(gpu,
            &(gpu_pass){"subject/colour_model",
                        .inputs = {{"counts", held[3]}, {"colour_model", held[2]}},
                        .uniforms = {{"totals", {1, 3}}, {"rates", {0.5, 1}}}, .target = held[4]});
    float_image model = read_floats(gpu, held[4]);
    vec4 grey = floats_at(model, GREY_X, GREY_Y), beside = floats_at(model, GREY_X + 1, GREY_Y);
    assert_float_equal(grey[0], 0.5f * 0.2f + 0.5f * 0.5f, 1e-5);
    assert_float_equal(grey[1], 0.75f, 1e-5);
    assert_float_equal(beside[1], 0.15f * 0.75f, 1e-5);
    for (int i = 0; i < COUNT_OF(held); i++)
        gpu_release(gpu, &held[i]);
}

static void the_last_probability_holds_only_where_all_is_still(void **state)
{
    pass_fixture still = {"subject/hold_still",
                          16,
                          16,
                          1,
                          0,
                          {{{"colour", flat((vec4){0.5f})},
                            {"layers", flat((vec4){2, 0, 2, 0})},
                            {"last_colour", flat((vec4){0.5f + 4 * LEVEL})},
                            {"motion", flat((vec4){2})},
                            {"probability", flat((vec4){0.1f})},
                            {"last_probability", ramp_of(16, 0, 0.07f)}}}};
    pass_fixture changed = still, moving = still;
    expect_pixel(state, still, 8, 8, (twin_output){{0.5f + 1.1f * 0.2f}});
    changed.arguments.inputs[0].texels = flat((vec4){0.6f});
    expect_pixel(state, changed, 8, 8, (twin_output){{0.1f}});
    moving.arguments.inputs[1].texels = flat((vec4){1, 0, 2, 0});
    expect_pixel(state, moving, 8, 8, (twin_output){{0.1f}});
}

static void a_drawn_outline_is_weighed_against_the_colours_near_it(void **state)
{
    /* All 32 taps are the subject's, and have the pixel's colour. */
    pass_fixture pass = {
        "subject/local_colours",
        16,
        16,
        1,
        0,
        {{{"drawn", flat((vec4){0})},
          {"colour", flat((vec4){0.5f})},
          {"probability", flat((vec4){1})},
          {"blurred", flat((vec4){0.2f})}},
         {{"stays_inside"}, {"radius", {5}}, {"prior_weight", {0.5}}, {"bias", {-1}}}}};
    float by_colour = logf((32 / 32.5f + 0.01f) / 0.01f) - 1;
    expect_pixel(state, pass, 8, 8, (twin_output){{by_colour + 0.5f * logf(0.25f)}});
    pass.arguments.uniforms[0].value[0] = 1;
    expect_pixel(state, pass, 8, 8, (twin_output){{by_colour - 10}});
    pass.arguments.inputs[0].texels = flat((vec4){1});
    expect_pixel(state, pass, 8, 8, (twin_output){{by_colour}});
}

static void the_bilateral_filter_stops_at_a_change_of_colour(void **state)
{
    pass_fixture row = {
        "subject/bilateral",
        3,
        1,
        1,
        0,
        {{{"odds", row_of(3, -3, 8)}, {"colour", row_of(0, 0, 14 * LEVEL)}},
         {{"bounds", {0, 0, 2, 0}}, {"stride", {1}}, {"tolerance", {14}}, {"is_last"}}}};
    expect_pixel(state, row, 1, 0, (twin_output){{2 / 2.25f}});
    row.arguments.uniforms[3].value[0] = 1;
    expect_pixel(state, row, 1, 0, (twin_output){{1 / (1 + expf(-2 / 2.25f))}});
}

static void the_plate_moves_on_behind_the_subject(void **state)
{
    pass_fixture row = {
        "subject/plate",
        4,
        1,
        4,
        0,
        {{{"plate", sloped_floats(4, 1, (vec4){0, 0, 0, 1}, (vec4){0.1f}, (vec4){0})},
          {"layers", flat((vec4){1})},
          {"colour", flat((vec4){0.9f})},
          {"probability", row_of(1, 0, 0, 0)}}}};
    expect_pixel(state, row, 1, 0, (twin_output){{0.2f, 0, 0, 0.97f}});
    expect_pixel(state, row, 2, 0, (twin_output){{0.9f, 0, 0, 1}});
}

static void history_forgets_where_the_flow_fails(void **state)
{
    pass_fixture row = {"subject/history",
                        2,
                        1,
                        1,
                        0,
                        {{{"history", row_of(0, 1)},
                          {"motion", pair_of((vec4){1, 0, 1}, (vec4){0})},
                          {"probability", row_of(0, 0)}}}};
    expect_pixel(state, row, 0, 0, (twin_output){{0.9f}});
    expect_pixel(state, row, 1, 0, (twin_output){{0.45f}});
}

static void area_statistics_count_a_cell(void **state)
{
    pass_fixture cell = {
        "subject/area_statistics",
        1,
        1,
        3,
        0,
        {{{"probability", row_of(1, 0.6f, 0.3f, 0)}, {"values", row_of(1, 2, 4, 8)}}}};
    expect_pixel(state, cell, 0, 0, (twin_output){{2, 2, 3}});
}

/* The key's left half is the subject. Of two columns that the flow leads to, each matches itself.
 */
static void matches_are_carried_and_keep_to_their_side(void **state)
{
    enum { SIDE = 16, SHIFT = 2 };
    gpu *gpu = test_gpu(state);
    float_image noise = random_floats(SIDE, SIDE, 0, 1), moved = blank_floats(SIDE, SIDE);
    for (int i = 0; i < SIDE * SIDE; i++)
        moved.texels[i] = floats_at(noise, i % SIDE + SHIFT, i / SIDE);
    gpu_texture *held[] = {
        upload_floats(gpu, noise),
        upload_floats(gpu, moved),
        upload_floats(gpu, sloped_floats(SIDE, SIDE, (vec4){8}, (vec4){-1}, (vec4){0})),
        upload_floats(gpu, flat((vec4){SHIFT})),
        upload_floats(gpu,
                      sloped_floats(SIDE, SIDE, (vec4){0}, (vec4){1, 0, 1}, (vec4){0, 1, 0, 1})),
        gpu_acquire(gpu, "key", SIDE, SIDE, GPU_RGBA32UI),
    };
    gpu_pair results = gpu_acquire_pair(gpu, "results", SIDE, SIDE, GPU_RGBA32F);
    gpu_run(
        gpu,
        &(gpu_pass){"subject/key_descriptors",
                    .inputs = {{"colour", held[0]}, {"blurred", held[0]}, {"probability", held[2]}},
                    .target = held[5]});
    gpu_run(gpu, &(gpu_pass){"subject/patchmatch",
                             .inputs = {{"colour", held[1]},
                                        {"blurred", held[1]},
                                        {"motion", held[3]},
                                        {"matches", held[4]},
                                        {"key", held[5]}},
                             .uniforms = {{"carry", {1}},
                                          {"bounds", {0, 0, SIDE - 1, SIDE - 1}},
                                          {"subject", {0, 0, 7, SIDE}},
                                          {"stride", {3}},
                                          {"seed"}},
                             .target = results.front, .second_target = results.back});
    float_image matches = read_floats(gpu, results.front), odds = read_floats(gpu, results.back);
    for (int y = 0; y < SIDE; y++) {
        vec4 subject = floats_at(matches, 4, y), background = floats_at(matches, 9, y);
        assert_true(subject[0] == 4 + SHIFT && subject[1] == y && floats_at(odds, 4, y)[0] > 2);
        assert_true(background[2] == 9 + SHIFT && background[3] == y && background[0] < 8);
        assert_true(floats_at(odds, 9, y)[0] < -2);
    }
    for (int i = 0; i < COUNT_OF(held); i++)
        gpu_release(gpu, &held[i]);
    gpu_release_pair(gpu, &results);
}

static void the_shaders_have_the_host_s_constants(void **state)
{
    (void)state;
    expect_shader_constant("subject/common", "CELL", SUBJECT_CELL);
    expect_shader_constant("subject/common", "BLOCK", SUBJECT_BLOCK);
    expect_shader_constant("subject/descriptor", "DESCRIPTOR_REACH", SUBJECT_DESCRIPTOR_REACH);
    expect_shader_constant("subject/histogram_bins", "HISTOGRAMS", SUBJECT_HISTOGRAMS);
    expect_shader_constant("subject/histogram_bins", "HISTOGRAM_SIDE", SUBJECT_HISTOGRAM_SIDE);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        in_both_stages(shrink_averages_and_turns_to_opponents),
        in_both_stages(a_dot_is_blurred_and_counts_as_rough),
        in_both_stages(motion_is_shrunk_and_checked),
        in_both_stages(motion_cells_keep_the_subject_out_of_the_background),
        in_both_stages(layers_fall_back_on_the_camera_and_the_velocity),
        in_both_stages(the_log_odds_sum_the_cues),
        in_both_stages(the_colour_model_averages_the_histograms),
        in_both_stages(the_last_probability_holds_only_where_all_is_still),
        in_both_stages(a_drawn_outline_is_weighed_against_the_colours_near_it),
        in_both_stages(the_bilateral_filter_stops_at_a_change_of_colour),
        in_both_stages(the_plate_moves_on_behind_the_subject),
        in_both_stages(history_forgets_where_the_flow_fails),
        in_both_stages(area_statistics_count_a_cell),
        in_both_stages(matches_are_carried_and_keep_to_their_side),
        cmocka_unit_test(the_shaders_have_the_host_s_constants),
    };
    return cmocka_run_group_tests(tests, NULL, free_floats);
}
