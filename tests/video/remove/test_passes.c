/* The passes of removal that make the hole and fill it, each on a case worked out by hand. */
#include "filter/push_pull.h"
#include "video/remove/fixtures.h"

static const gpu_uniform RGB = {"channels", {3}};

static void masks_grow_by_a_disc_and_plates_close_them(void **state)
{
    pass_fixture thick = {
        "remove/find_thick", 6, 1, 2, 0, {{{"drawn", row_of(0.5f, 1, 1, 0.4f, 1, 0)}}}};
    expect_pixel(state, thick, 1, 0, (twin_output){{1, 1}});
    expect_pixel(state, thick, 3, 0, (twin_output){{0, 0}});
    expect_pixel(state, thick, 4, 0, (twin_output){{1, 0}});
    float_image marks = blank_floats(16, 1);
    marks.texels[0] = (vec4){1, 1};
    marks.texels[1] = (vec4){1};
    pass_fixture distances = {
        "remove/row_distance", 16, 1, 2, 0, {{{"marks", marks}}, {{"radius", {2}}, {"band", {8}}}}};
    expect_pixel(state, distances, 3, 0, (twin_output){{2, 3}});
    expect_pixel(state, distances, 10, 0, (twin_output){{9, 11}});
    expect_pixel(state, distances, 13, 0, (twin_output){{1e4f, 1e4f}});
    float_image rows = FLAT(9, 9);
    for (int x = 0; x < 8; x++)
        rows.texels[x] = (vec4){(float)x, (float)x};
    pass_fixture dilate = {
        "remove/dilate",
        8,
        8,
        3,
        4,
        {{{"row_distances", rows}, {"frame", FLAT(0.25f)}, {"plate", FLAT(1, 1, 1, 1)}},
         {{"plate_channels", {0}},
          {"grow", {2}},
          {"radius", {3}},
          {"band", {1}},
          {"channels", {1}}}}};
    const vec4 grey = {0.25f, 0.25f, 0.25f, 1};
    expect_pixel(state, dilate, 0, 2, (twin_output){{1, 1, 1}, grey});
    expect_pixel(state, dilate, 2, 2, (twin_output){{0, 1, 1}, grey});
    expect_pixel(state, dilate, 3, 2, (twin_output){{0, 0, 1}, grey});
    pass_fixture thin = dilate;
    thin.arguments.inputs[0].texels = FLAT(3, 9);
    expect_pixel(state, thin, 2, 2, (twin_output){{0, 0, 1}, grey});
    dilate.arguments.uniforms[0].value[0] = 4;
    expect_pixel(state, dilate, 0, 2, (twin_output){{1, 0}, {1, 1, 1, 1}});
    expect_pixel(state, dilate, 3, 2, (twin_output){{0, 0}, grey});
}

static void the_hole_is_covered_smoothly(void **state)
{
    float_image frame = band((vec4){0.5f, 0, 0, 1}, (vec4){9}),
                mask = band((vec4){0}, (vec4){1, 1});
    pass_fixture pass = {
        "remove/sum_colours",
        8,
        8,
        4,
        0,
        {{{"frame", frame}, {"mask", mask}, {"around", FLAT(1, 2, 3, 4)}}, {CELLS}}};
    expect_pixel(state, pass, 0, 0, (twin_output){{4, 0, 0, 8}});
    pass.shader = "remove/cover_hole";
    expect_pixel(state, pass, 1, 0, (twin_output){{0.5f, 0, 0, 1}});
    expect_pixel(state, pass, 2, 0, (twin_output){{0.25f, 0.5f, 0.75f, 1}});
}

static void push_pull_fills_from_the_nearest_rim(void **state)
{
    gpu *gpu = test_gpu(state);
    float_image given = blank_floats(33, 5);
    given.texels[2 * 33] = (vec4){0, 0, 0, 1};
    given.texels[3 * 33 - 1] = (vec4){1, 0, 0, 1};
    gpu_texture *sums = upload_floats(gpu, given);
    filter_push_pull(gpu, &sums, FILTER_BINOMIAL, 0.125f);
    float_image filled = read_floats(gpu, sums);
    gpu_release(gpu, &sums);
    vec4 left = floats_at(filled, 3, 0), right = floats_at(filled, 29, 4);
    assert_true(floats_at(filled, 16, 2)[3] > 0);
    assert_true(left[0] < 0.05f * left[3] && right[0] > 0.95f * right[3]);
}

static void colours_come_from_their_sources(void **state)
{
    float_image sources = band((vec4){0, 0, THIS_FRAME}, (vec4){1.5f, 0, 2, 40});
    pass_fixture resample = {
        "remove/resample",
        8,
        8,
        1,
        0,
        {{{"sources", sources}, {"gain", FLAT(2)}, {"reference", ramp((vec4){0}, (vec4){0.1f})}},
         {{"index", {2}}}}};
    expect_pixel(state, resample, 2, 1, (twin_output){{0.7f}});
    expect_pixel(state, resample, 1, 1, (twin_output){{0}});
    pass_fixture fill = {"remove/fill",
                         8,
                         8,
                         1,
                         1,
                         {{{"sources", sources}, {"frame", FLAT(1)}, {"resampled", FLAT(2)}}}};
    expect_pixel(state, fill, 2, 1, (twin_output){{2}, {0.01f}});
    expect_pixel(state, fill, 1, 1, (twin_output){{1}, {0}});
}

static void the_cheaper_walk_counts_more(void **state)
{
    pass_fixture blend = {
        "remove/blend_walks",
        9,
        1,
        1,
        1,
        {{{"earlier", FLAT(0)},
          {"later", FLAT(0.9f)},
          {"earlier_cost", row_of(0, 0, 0, 0, 1, 1, 1, 1)},
          {"later_cost", row_of(3.0f / UNKNOWN, 0, 0, 0, 0.5f, 0.5f, 0.5f, 0.5f, 1)}}}};
    expect_pixel(state, blend, 0, 0, (twin_output){{0.1f}, {0}});
    expect_pixel(state, blend, 4, 0, (twin_output){{0.9f}, {0}});
    expect_pixel(state, blend, 5, 0, (twin_output){{0.45f}, {1}});
    pass_fixture keep = {"remove/keep_inpainted",
                         8,
                         8,
                         4,
                         1,
                         {{{"sources", band((vec4){1, 2, 3, 4}, (vec4){5, 5, 5, UNKNOWN})},
                           {"picture", FLAT(1)},
                           {"blended", FLAT(2)},
                           {"other_cost", FLAT(0.5f)}}}};
    expect_pixel(state, keep, 1, 1, (twin_output){{1, 2, 3, 4}, {1}});
    expect_pixel(state, keep, 2, 1, (twin_output){{0, 0, THIS_FRAME, INPAINTED}, {2}});
    keep.arguments.inputs[0].texels = FLAT(1, 2, 3, INPAINTED);
    expect_pixel(state, keep, 1, 1, (twin_output){{0, 0, THIS_FRAME, INPAINTED}, {2}});
}

static void the_fill_meets_the_frame_at_the_seam(void **state)
{
    float step = 12 * LEVEL;
    pass_fixture pass = {"remove/measure_seam",
                         8,
                         8,
                         4,
                         0,
                         {{{"frame", FLAT(step, step, step, 1)},
                           {"blended", FLAT(0, 0, 0, 1)},
                           {"mask", band((vec4){0, 1}, (vec4){1, 1})},
                           {"seam", FLAT(1, 0, 0, 4)}},
                          {CELLS, RGB}}};
    expect_pixel(state, pass, 0, 0, (twin_output){{2 * step, 2 * step, 2 * step, 2.016f}});
    pass.shader = "remove/composite";
    expect_pixel(state, pass, 1, 0, (twin_output){{step, step, step, 1}});
    expect_pixel(state, pass, 2, 0, (twin_output){{0.25f, 0, 0, 1}});
}

static void black_bars_are_measured_filled_and_hidden(void **state)
{
    float_image frame = band((vec4){16 * LEVEL, 0, 0, 1}, (vec4){0.5f, 0, 0, 1});
    pass_fixture lines = {
        "remove/measure_lines", 8, 2, 4, 0, {{{"mask", NO_HOLE}, {"frame", frame}}}};
    expect_pixel(state, lines, 3, 0, (twin_output){{16 * LEVEL, 0, 0, 0.5f}});
    expect_pixel(state, lines, 1, 1, (twin_output){{16 * LEVEL, 0, 0, 1}});
    lines.arguments.inputs[0].texels = HOLE;
    expect_pixel(state, lines, 1, 1, (twin_output){{0, 0, 0, -1}});
    pass_fixture bars = {"remove/reflect_bars",
                         8,
                         8,
                         4,
                         1,
                         {{{"frame", ramp((vec4){0, 0, 0, 1}, (vec4){0.1f})}, {"mask", HOLE}},
                          {{"picture", {2, 0, 5, 7}}, {"black", {0.05}}, RGB}}};
    expect_pixel(state, bars, 0, 3, (twin_output){{0, 1, 1, 1}, {0.4f}});
    expect_pixel(state, bars, 3, 3, (twin_output){{1, 1, 1, 0}, {0.3f}});
    bars.shader = "remove/fill_bars";
    bars.second_components = 0;
    expect_pixel(state, bars, 7, 3, (twin_output){{0.05f, 0, 0, 1}});
    expect_pixel(state, bars, 3, 3, (twin_output){{0.3f, 0, 0, 1}});
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        in_both_stages(masks_grow_by_a_disc_and_plates_close_them),
        in_both_stages(the_hole_is_covered_smoothly),
        in_both_stages(push_pull_fills_from_the_nearest_rim),
        in_both_stages(colours_come_from_their_sources),
        in_both_stages(the_cheaper_walk_counts_more),
        in_both_stages(the_fill_meets_the_frame_at_the_seam),
        in_both_stages(black_bars_are_measured_filled_and_hidden),
    };
    return cmocka_run_group_tests(tests, NULL, free_floats);
}
