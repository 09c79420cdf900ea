/* Each pass of GrabCut at a key, on a case worked out by hand, and the geodesic distance as a
 * whole. */
#include "subject/cells.h"
#include "subject/geodesic.h"
#include "subject/sheets.h"

#include <math.h>

static void histograms_give_likelihood_ratios(void **state)
{
    /* Every second pixel counts: a dark one of the subject, a light one, and an undecided one. */
    gpu *gpu = test_gpu(state);
    gpu_texture *held[] = {
        upload_floats(gpu, row_of(0.1f, 0, 0.8f, 0, 0.1f)),
        upload_floats(gpu, row_of(0.5f, 0, 0.5f, 0, 0.5f)),
        upload_floats(gpu, row_of(1, 0, -1, 0, -0.1f)),
        gpu_acquire(gpu, "counts", 192, 128, gpu_count_format(gpu)),
        gpu_acquire(gpu, "ratios", 128, 64, GPU_RGBA32F),
    };
    gpu_scatter(
        gpu, 9, 1,
        &(gpu_pass){"subject/histogram",
                    .inputs = {{"colour", held[0]}, {"paint", held[1]}, {"labels", held[2]}},
                    .uniforms = {{"corner"}, {"margin", {0.2}}}, .target = held[3]});
    gpu_run(gpu, &(gpu_pass){"subject/likelihood_ratios", .inputs = {{"counts", held[3]}},
                             .target = held[4]});
    float_image ratios = read_floats(gpu, held[4]);
    /* At the edge of the hues, a bin is two of its own neighbours. */
    float ratio = logf((1.3f / 2 + 0.001f) / 0.001f);
    assert_float_equal(floats_at(ratios, 1, 0)[0], ratio, 0.01);
    assert_float_equal(floats_at(ratios, 14, 0)[0], -ratio, 0.01);
    assert_float_equal(floats_at(ratios, 2, 0)[0], logf(76), 0.01);
    assert_float_equal(floats_at(ratios, 64 + 9, 0)[0], 0, 0.01); /* the paint is alike on both */
    for (int i = 0; i < COUNT_OF(held); i++)
        gpu_release(gpu, &held[i]);
}

static void terms_sum_the_cues_and_make_an_edge_cheap(void **state)
{
    pass_fixture pass = {
        "subject/tv_terms",
        1,
        1,
        2,
        0,
        {{{"colour", flat((vec4){0})},
          {"paint", flat((vec4){0})},
          {"strengths", flat((vec4){0.1f})},
          {"ratios", flat_floats(128, 64, (vec4){5})},
          {"prior", flat((vec4){0.5f})}},
         {{"weights", {0.1, 0.2, 2}}, {"edge_weights", {10}}, {"tension", {2}}, {"bias", {-0.2}}}}};
    expect_pixel(state, pass, 0, 0, (twin_output){{0.3f * 3 + 1 - 0.2f, 2 * (0.05f + 0.5f)}});
}

static void a_cut_passes_no_more_evidence_than_its_cost(void **state)
{
    float_image terms = pair_of((vec4){1, 0.1f}, (vec4){-1, 0.1f});
    pass_fixture cut = {"subject/tv_step",
                        2,
                        1,
                        4,
                        0,
                        {{{"dual", blank_floats(2, 1)}, {"terms", terms}},
                         {{"bounds", {0, 0, 1, 0}}, {"momentum", {0.5}}}}};
    expect_pixel(state, cut, 0, 0, (twin_output){{-0.15f, 0, -0.1f, 0}});
    expect_pixel(state, cut, 1, 0, (twin_output){{0}});
    pass_fixture primal = {"subject/tv_labels",
                           3,
                           1,
                           1,
                           0,
                           {{{"dual", pair_of((vec4){9, 9, -0.1f}, (vec4){0})}, {"terms", terms}},
                            {{"bounds", {0, 0, 1, 0}}}}};
    expect_pixel(state, primal, 0, 0, (twin_output){{0.9f}});
    expect_pixel(state, primal, 1, 0, (twin_output){{-0.9f}});
    expect_pixel(state, primal, 2, 0, (twin_output){{-1}});
}

static void only_what_is_connected_to_the_core_is_kept(void **state)
{
    float_image labels = row_of(1, 1, -1);
    pass_fixture costs = {
        "subject/core_costs", 3, 1, 3, 0, {{{"labels", labels}, {"core", row_of(1, 0, 1)}}}};
    expect_pixel(state, costs, 0, 0, (twin_output){{0}});
    expect_pixel(state, costs, 1, 0, (twin_output){{1}});
    expect_pixel(state, costs, 2, 0, (twin_output){{1, 1, 1}});
    pass_fixture connected = {
        "subject/connected", 3, 1, 1, 0, {{{"labels", labels}, {"distances", row_of(0, 1, 0)}}}};
    for (int x = 0; x < 3; x++)
        expect_pixel(state, connected, x, 0, (twin_output){{x == 0 ? 1 : -1}});
}

static void labels_of_any_size_become_a_probability(void **state)
{
    pass_fixture pass = {"subject/seed",
                         4,
                         1,
                         1,
                         4,
                         {{{"labels", row_of(0, 1)}}, {{"size", {4, 1}}, {"middle", {0.5}}}}};
    expect_pixel(state, pass, 1, 0, (twin_output){{0}, {1, 0, 1, 0}});
    expect_pixel(state, pass, 2, 0, (twin_output){{1}, {2, 0, 2, 0}});
}

/* From the top left corner, past a dear wall down column 10 that has a cheaper gate in row 15. */
static void a_geodesic_finds_the_gate_in_a_wall(void **state)
{
    gpu *gpu = test_gpu(state);
    float_image costs = flat_floats(21, 19, (vec4){1e4f, 1, 1});
    for (int y = 0; y < 19; y++)
        costs.texels[21 * y + 10][1] = y == 15 ? 5 : 100;
    costs.texels[0][0] = 0;
    gpu_texture *uploaded = upload_floats(gpu, costs);
    const float expected[] = {[SUBJECT_SUM_OF_COSTS] = 2 * 15 + 19 + 5, [SUBJECT_MINIMAX] = 5};
    for (int cost = 0; cost < COUNT_OF(expected); cost++) {
        gpu_texture *distances = subject_geodesic_distance(gpu, uploaded, cost, 16);
        assert_float_equal(floats_at(read_floats(gpu, distances), 20, 0)[0], expected[cost], 0);
        gpu_release(gpu, &distances);
    }
    gpu_release(gpu, &uploaded);
}

static void a_quantile_is_a_rank_of_one_component(void **state)
{
    (void)state;
    enum { COUNT = 20 };
    for (int rank = 0; rank <= COUNT; rank++) {
        subject_texel cells[COUNT] = {0};
        for (int i = 0; i < COUNT; i++)
            cells[i][2] = (float)(i * 7 % (COUNT / 2)); /* each of 0 to 9 twice */
        int found = (int)subject_quantile(cells, COUNT, 2, ((float)rank + 0.5f) / COUNT);
        assert_int_equal(found, min_int(rank, COUNT - 1) / 2);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        in_both_stages(histograms_give_likelihood_ratios),
        in_both_stages(terms_sum_the_cues_and_make_an_edge_cheap),
        in_both_stages(a_cut_passes_no_more_evidence_than_its_cost),
        in_both_stages(only_what_is_connected_to_the_core_is_kept),
        in_both_stages(labels_of_any_size_become_a_probability),
        in_both_stages(a_geodesic_finds_the_gate_in_a_wall),
        cmocka_unit_test(a_quantile_is_a_rank_of_one_component),
    };
    return cmocka_run_group_tests(tests, NULL, free_floats);
}
