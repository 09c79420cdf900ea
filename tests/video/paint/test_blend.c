/* Each pass of the blend: a case worked out by hand, then random input against its twin. */
#include "support/pass_fixture.h"
#include "video/paint/blend.h"
#include "video/paint/poisson.h"
#include "video/paint/twins.h"

#include <math.h>

enum { WIDTH = 23, HEIGHT = 17, CELLS = 16 };

#define FILTERED 0.02f
#define EXACT 1e-4f

static float_image noise(float low, float high)
{
    return random_floats(WIDTH, HEIGHT, low, high);
}

static pass_fixture one_choice(float earlier_error, float later_error, float previous,
                               float occlusion)
{
    return (pass_fixture){"paint/choose",
                          1,
                          1,
                          1,
                          0,
                          {{{"earlier_error", row_of(earlier_error)},
                            {"later_error", row_of(later_error)},
                            {"previous", row_of(previous)},
                            {"motion", flat_floats(1, 1, (vec4){0, 0, 1 - occlusion})}},
                           {{"fraction", {0.5}},
                            {"fade", {0.4}},
                            {"least", {0}},
                            {"region", {4}},
                            {"node_size", {1}}}}};
}

static void choose_takes_the_better_side_and_never_goes_back(void **state)
{
    expect_pixel(state, one_choice(0.1f, 0.6f, 0, 0), 0, 0, (twin_output){{0}});
    expect_pixel(state, one_choice(0.6f, 0.1f, 0, 0), 0, 0, (twin_output){{0.4f}});
    expect_pixel(state, one_choice(0.1f, 0.6f, 0.4f, 0), 0, 0, (twin_output){{0.8f}});
    expect_pixel(state, one_choice(0.1f, 0.6f, 1, 1), 0, 0, (twin_output){{0}});
    float_image motion = noise(-3, 3);
    for (int i = 0; i < WIDTH * HEIGHT; i++)
        motion.texels[i][2] = (motion.texels[i][2] + 3) / 6;
    pass_fixture random = {"paint/choose",
                           WIDTH,
                           HEIGHT,
                           1,
                           0,
                           {{{"earlier_error", noise(0, 1)},
                             {"later_error", noise(0, 1)},
                             {"previous", noise(0, 0.7f)},
                             {"motion", motion}},
                            {{"fraction", {0.3}},
                             {"fade", {0.5}},
                             {"least", {0.1}},
                             {"region", {4.5}},
                             {"node_size", {2}}}}};
    expect_twin(state, random, twin_choose, FILTERED, 3);
}

/* Black goes over to white between the second and third pixel. */
static pass_fixture one_seam(const char *shader, int width, int height, const char *name,
                             float_image input)
{
    return (pass_fixture){shader,
                          width,
                          height,
                          1,
                          0,
                          {{{"earlier", row_of(0, 0, 0, 0)},
                            {"later", row_of(1, 1, 1, 1)},
                            {"choice", row_of(0, 0, 1, 1)},
                            {name, input},
                            {"earlier_error", row_of(0)},
                            {"later_error", row_of(0)}},
                           {{"alpha", {-1}}, {"fraction", {0.25}}, {"screening", {0.1}}}}};
}

static void expect_sides_twin(void **state, pass_fixture pass, pass_twin *twin)
{
    pass.components = 4;
    for (int i = 0; i < 3; i++)
        pass.arguments.inputs[i].texels = noise(0.1f, 1);
    for (int alpha = -1; alpha <= 3; alpha += 2) {
        pass.arguments.uniforms[0].value[0] = alpha;
        expect_twin(state, pass, twin, EXACT, 0);
    }
}

static void sample_measures_mosaic_and_fade(void **state)
{
    pass_fixture sample = one_seam("paint/sample", 4 * CELLS, CELLS, NULL, (float_image){0});
    const float last_cells[] = {1, 1, 0.25f, 0.0625f};
    for (int statistic = 0; statistic < 4; statistic++)
        expect_pixel(state, sample, (statistic + 1) * CELLS - 1, 0,
                     (twin_output){{last_cells[statistic]}});
    expect_sides_twin(state, sample, twin_sample);
}

static float_image statistics(vec4 values, float spread)
{
    float_image cells = random_floats(4 * CELLS, CELLS, 0, spread);
    for (int i = 0; i < 4 * CELLS * CELLS; i++)
        cells.texels[i] += values[i / CELLS % 4];
    return cells;
}

static void contrast_restores_the_mosaics_variance(void **state)
{
    /* Standard deviations of 0.5 and 0.4. */
    pass_fixture hand = {
        "paint/contrast",
        2,
        1,
        1,
        0,
        {{{"cells", statistics((vec4){0.5f, 0.5f, 0.4f, 0.32f}, 0)}}, {{"alpha", {-1}}}}};
    expect_pixel(state, hand, 0, 0, (twin_output){{1.25f}});
    expect_pixel(state, hand, 1, 0, (twin_output){{-0.1f}});
    pass_fixture random = {
        "paint/contrast",
        2,
        1,
        4,
        0,
        {{{"cells", statistics((vec4){0, 0.2f, 0, 0.1f}, 0.6f)}}, {{"alpha", {1}}}}};
    expect_twin(state, random, twin_contrast, EXACT, 0);
}

static void seams_ask_for_the_step_to_be_undone(void **state)
{
    pass_fixture hand = one_seam("paint/seams", 4, 1, "contrast", row_of(1, 0));
    const float expected[] = {0.025f, 1.025f, -1.075f, -0.075f};
    for (int x = 0; x < 4; x++)
        expect_pixel(state, hand, x, 0, (twin_output){{expected[x]}});
    hand.arguments.inputs[4].texels = row_of(1); /* the earlier key shows none of it */
    expect_pixel(state, hand, 0, 0, (twin_output){{0.1f * 0.25f / (0.25f + 0.03f * 0.75f)}});
    expect_sides_twin(state,
                      one_seam("paint/seams", WIDTH, HEIGHT, "contrast", random_floats(2, 1, 0, 1)),
                      twin_seams);
}

static void join_corrects_the_mosaic(void **state)
{
    pass_fixture hand = one_seam("paint/join", 4, 1, "correction", row_of(0, 0.25f, -0.5f, 0));
    expect_pixel(state, hand, 1, 0, (twin_output){{0.25f}});
    expect_pixel(state, hand, 2, 0, (twin_output){{0.5f}});
    expect_sides_twin(
        state, one_seam("paint/join", WIDTH, HEIGHT, "correction", noise(-0.2f, 0.2f)), twin_join);
}

static void restrict_counts_an_odd_last_pixel_once(void **state)
{
    pass_fixture hand = {"paint/restrict",
                         2,
                         1,
                         1,
                         0,
                         {{{"fine", sloped_floats(3, 2, (vec4){0}, (vec4){8}, (vec4){0})}}}};
    expect_pixel(state, hand, 0, 0, (twin_output){{5}});
    expect_pixel(state, hand, 1, 0, (twin_output){{7}});
    pass_fixture random = {
        "paint/restrict", 12, 9, 4, 0, {{{"fine", random_floats(23, 18, -1, 1)}}}};
    expect_twin(state, random, twin_restrict, EXACT, 0);
}

static void prolong_adds_a_bilinear_correction(void **state)
{
    pass_fixture hand = {"paint/prolong",
                         4,
                         1,
                         1,
                         0,
                         {{{"solution", row_of(0, 1, 0, 0)}, {"coarse", row_of(0, 8)}}}};
    expect_pixel(state, hand, 1, 0, (twin_output){{3}});
    pass_fixture random = {"paint/prolong",
                           WIDTH,
                           HEIGHT,
                           4,
                           0,
                           {{{"solution", noise(0, 1)}, {"coarse", random_floats(12, 9, 0, 1)}}}};
    expect_twin(state, random, twin_prolong, FILTERED, 0);
}

static void smooth_steps_by_the_residual(void **state)
{
    pass_fixture hand = {"paint/residual",
                         3,
                         1,
                         1,
                         0,
                         {{{"solution", row_of(1, 0, 3)}, {"source", row_of(0, 1, 0)}},
                          {{"screening", {1}}, {"coupling", {1}}, {"weight", {0.8}}}}};
    pass_fixture random = {"paint/residual",
                           WIDTH,
                           HEIGHT,
                           4,
                           0,
                           {{{"solution", noise(-1, 1)}, {"source", noise(-1, 1)}},
                            {{"screening", {0.1}}, {"coupling", {0.25}}, {"weight", {1.3}}}}};
    expect_pixel(state, hand, 1, 0, (twin_output){{5}});
    expect_twin(state, random, twin_residual, EXACT, 0);
    hand.shader = random.shader = "paint/smooth";
    expect_pixel(state, hand, 1, 0, (twin_output){{0.8f}});
    expect_twin(state, random, twin_smooth, EXACT, 0);
}

/* Between flat sides, the exact solution hides a seam of any shape. */
static void the_solver_hides_a_seam(void **state)
{
    enum { SIDE = 75 };
    float_image choice = blank_floats(SIDE, SIDE);
    for (int y = 0; y < SIDE; y++)
        for (int x = 0; x < SIDE; x++)
            choice.texels[y * SIDE + x][0] = hypot(x - 50, y - 20) < 27;
    twin_arguments sides = one_seam(NULL, 0, 0, "contrast", row_of(1, 0)).arguments;
    sides.inputs[2].texels = choice;
    sides.uniforms[2].value[0] = 0.01;

    gpu *gpu = test_gpu(state);
    gpu_texture *source = upload_floats(gpu, twin_floats(twin_seams, SIDE, SIDE, sides));
    gpu_texture *solution = paint_solve_poisson(gpu, source, 0.01);
    float_image correction = read_floats(gpu, solution);
    for (int i = 0; i < SIDE * SIDE; i++)
        assert_float_equal(choice.texels[i][0] + correction.texels[i][0], 0.25f, 0.06f);
    gpu_release(gpu, &source);
    gpu_release(gpu, &solution);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        in_both_stages(choose_takes_the_better_side_and_never_goes_back),
        in_both_stages(sample_measures_mosaic_and_fade),
        in_both_stages(contrast_restores_the_mosaics_variance),
        in_both_stages(seams_ask_for_the_step_to_be_undone),
        in_both_stages(join_corrects_the_mosaic),
        in_both_stages(restrict_counts_an_odd_last_pixel_once),
        in_both_stages(prolong_adds_a_bilinear_correction),
        in_both_stages(smooth_steps_by_the_residual),
        in_both_stages(the_solver_hides_a_seam),
    };
    return cmocka_run_group_tests(tests, NULL, free_floats);
}
