/* Each pass of the optical flow: a case worked out by hand, then random input against its twin. */
#include "flow/twins.h"
#include "support/pass_fixture.h"
#include "support/scene.h"

enum { WIDTH = 37, HEIGHT = 23, HALF_WIDTH = 19, HALF_HEIGHT = 12, COLUMNS = 10, ROWS = 6 };

/* Hardware places a bilinear sample only to 1/256 of a texel. */
#define FILTERED 0.02f
#define EXACT 1e-4f

static float_image noise(float low, float high)
{
    return random_floats(WIDTH, HEIGHT, low, high);
}

static float_image filmed(int frame)
{
    const scene shot = {WIDTH, HEIGHT, .pan = {1.3f, -0.6f}, .glide = {-2, 1}, .radius = 7};
    fsy_image grey = scene_picture(&shot, SCENE_FILMED, frame, 1, FSY_F32);
    float_image plain = blank_floats(WIDTH, HEIGHT);
    for (size_t i = 0; i < (size_t)WIDTH * HEIGHT; i++)
        plain.texels[i][0] = 255 * fsy_image_get(&grey, i);
    fsy_image_free(&grey);
    return twin_floats(twin_slopes, WIDTH, HEIGHT, (twin_arguments){{{"grey", plain}}});
}

static void flatten_multiplies_alpha_in(void **state)
{
    pass_fixture hand = {"flow/flatten",
                         1,
                         1,
                         3,
                         0,
                         {{{"frame", flat_floats(1, 1, (vec4){0.8f, 0.5f})}}, {{"channels", {2}}}}};
    expect_pixel(state, hand, 0, 0, (twin_output){{0.4f, 0.4f, 0.4f}});
    for (int channels = 1; channels <= 4; channels++) {
        pass_fixture random = {"flow/flatten",
                               WIDTH,
                               HEIGHT,
                               3,
                               0,
                               {{{"frame", noise(0, 1)}}, {{"channels", {channels}}}}};
        expect_twin(state, random, twin_flatten, EXACT, 0);
    }
}

static void luma_weighs_the_primaries(void **state)
{
    pass_fixture hand = {"flow/luma", 1, 1, 1, 0, {{{"frame", row_of(1)}}}};
    expect_pixel(state, hand, 0, 0, (twin_output){{76.245f}});
    pass_fixture random = {"flow/luma", WIDTH, HEIGHT, 1, 0, {{{"frame", noise(0, 1)}}}};
    expect_twin(state, random, twin_luma, EXACT, 0);
}

static void halve_uses_a_binomial_kernel(void **state)
{
    pass_fixture hand = {"flow/halve", 3, 1, 1, 0, {{{"fine", row_of(9, 8, 0, 16, 0, 9)}}}};
    expect_pixel(state, hand, 1, 0, (twin_output){{7}});
    pass_fixture random = {"flow/halve", HALF_WIDTH, HALF_HEIGHT, 4, 0, {{{"fine", noise(0, 1)}}}};
    expect_twin(state, random, twin_halve, FILTERED, 0);
}

static void slopes_are_central_differences(void **state)
{
    pass_fixture hand = {"flow/slopes", 3, 1, 3, 0, {{{"grey", row_of(1, 2, 9)}}}};
    expect_pixel(state, hand, 1, 0, (twin_output){{2, 4, 0}});
    pass_fixture random = {"flow/slopes", WIDTH, HEIGHT, 3, 0, {{{"grey", noise(0, 255)}}}};
    expect_twin(state, random, twin_slopes, EXACT, 0);
}

/* The parabola 10 (x - centre)^2 + lift, with its slope. */
static float_image valley(float centre, float lift)
{
    float_image made = blank_floats(12, 8);
    for (int i = 0; i < 12 * 8; i++) {
        float x = (float)(i % 12) - centre;
        made.texels[i] = (vec4){10 * x * x + lift, 20 * x};
    }
    return made;
}

static void search_finds_a_shift_despite_exposure(void **state)
{
    pass_fixture hand = {"flow/search",
                         3,
                         2,
                         2,
                         0,
                         {{{"from", valley(5, 0)}, {"to", valley(6, 30)}, {"coarse", row_of(0)}},
                          {{"descents", {2}}}}};
    expect_pixel(state, hand, 1, 0, (twin_output){{1, 0}});
    pass_fixture random = {"flow/search",
                           COLUMNS,
                           ROWS,
                           2,
                           0,
                           {{{"from", filmed(0)},
                             {"to", filmed(1)},
                             {"coarse", random_floats(HALF_WIDTH, HALF_HEIGHT, -2, 2)}},
                            {{"descents", {3}}}}};
    expect_twin(state, random, twin_patch_search, FILTERED, 2);
}

static void densify_favours_the_patch_that_fits(void **state)
{
    /* Motion 1 fits, and motion 0 is 3 grey levels off. */
    pass_fixture hand = {"flow/densify",
                         5,
                         1,
                         2,
                         0,
                         {{{"from", row_of(0, 0, 5, 0, 0)},
                           {"to", row_of(0, 0, 2, 5, 0)},
                           {"patches", row_of(1, 0)}}}};
    expect_pixel(state, hand, 2, 0, (twin_output){{0.75f, 0}});
    pass_fixture random = {"flow/densify",
                           WIDTH,
                           HEIGHT,
                           4,
                           0,
                           {{{"from", noise(0, 5)},
                             {"to", noise(0, 5)},
                             {"patches", random_floats(COLUMNS, ROWS, -2, 2)}}}};
    expect_twin(state, random, twin_densify, FILTERED, 0);
}

static void enlarge_keeps_a_break_sharp(void **state)
{
    float_image ramp = row_of(0, 1, 2, 3, 4, 5, 6, 7);
    pass_fixture hand = {"flow/enlarge",
                         8,
                         1,
                         2,
                         0,
                         {{{"from", ramp}, {"to", ramp}, {"coarse", row_of(0, 0, 1, 1)}}}};
    expect_pixel(state, hand, 4, 0, (twin_output){{0, 0}});
    pass_fixture random = {"flow/enlarge",
                           WIDTH,
                           HEIGHT,
                           4,
                           0,
                           {{{"from", filmed(0)},
                             {"to", filmed(1)},
                             {"coarse", random_floats(HALF_WIDTH, HALF_HEIGHT, -1, 1)}}}};
    expect_twin(state, random, twin_enlarge, FILTERED, 8);
}

static void linearise_balances_data_and_smoothness(void **state)
{
    /* Four links weigh 50 each. Brightness gives (0.707, 0, 0) and weighs 5: A is 2.5 / 200. */
    float_image slope = flat_floats(1, 1, (vec4){7, 1, 0});
    pass_fixture hand = {
        "flow/linearise", 1, 1, 4, 4, {{{"from", slope}, {"to", slope}, {"flow", row_of(0)}}}};
    expect_pixel(state, hand, 0, 0,
                 (twin_output){{1 / 1.0125f, 0, 1, 0.25f}, {0, 0, 0.25f, 0.25f}});
    pass_fixture random = {"flow/linearise",
                           WIDTH,
                           HEIGHT,
                           4,
                           4,
                           {{{"from", filmed(0)}, {"to", filmed(1)}, {"flow", noise(0.4f, 1)}}}};
    expect_twin(state, random, twin_linearise, FILTERED, 0);
}

static void relax_overshoots_by_its_momentum(void **state)
{
    pass_fixture hand = {"flow/relax",
                         3,
                         1,
                         4,
                         0,
                         {{{"flow", row_of(4, 2, 8)},
                           {"matrix", flat_floats(3, 1, (vec4){0.5f, 0, 0.5f, 0.25f})},
                           {"links", flat_floats(3, 1, (vec4){1, 0, 0.25f, 0.25f})}},
                          {{"momentum", {1.5}}}}};
    expect_pixel(state, hand, 1, 0, (twin_output){{4.5f, 0, 2, 0}});
    pass_fixture random = {
        "flow/relax",
        WIDTH,
        HEIGHT,
        4,
        0,
        {{{"flow", noise(-3, 3)}, {"matrix", noise(0, 0.3f)}, {"links", noise(0, 0.3f)}},
         {{"momentum", {1.7}}}}};
    expect_twin(state, random, twin_relax, EXACT, 0);
}

static void invert_undoes_a_zoom(void **state)
{
    /* 4 goes to 5. */
    pass_fixture hand = {"flow/invert",
                         8,
                         1,
                         2,
                         0,
                         {{{"flow", sloped_floats(8, 1, (vec4){0}, (vec4){0.25f}, (vec4){0})}}}};
    expect_pixel(state, hand, 5, 0, (twin_output){{-1, 0}});
    pass_fixture random = {"flow/invert", WIDTH, HEIGHT, 2, 0, {{{"flow", noise(2, 2.5f)}}}};
    expect_twin(state, random, twin_invert, FILTERED, 0);
}

static void occlusion_marks_what_does_not_come_back(void **state)
{
    pass_fixture hand = {"flow/occlusion",
                         4,
                         1,
                         1,
                         0,
                         {{{"flow", row_of(1, 1, 1, 1)}, {"reverse", row_of(0, -1, 0.2f, 3)}}}};
    const float expected[] = {0, 0.5f, 1, 1};
    for (int x = 0; x < 4; x++)
        expect_pixel(state, hand, x, 0, (twin_output){{expected[x]}});
    pass_fixture random = {"flow/occlusion",
                           WIDTH,
                           HEIGHT,
                           1,
                           0,
                           {{{"flow", noise(0, 2)}, {"reverse", noise(-2, 0)}}}};
    expect_twin(state, random, twin_occlusion, FILTERED, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        in_both_stages(flatten_multiplies_alpha_in),
        in_both_stages(luma_weighs_the_primaries),
        in_both_stages(halve_uses_a_binomial_kernel),
        in_both_stages(slopes_are_central_differences),
        in_both_stages(search_finds_a_shift_despite_exposure),
        in_both_stages(densify_favours_the_patch_that_fits),
        in_both_stages(enlarge_keeps_a_break_sharp),
        in_both_stages(linearise_balances_data_and_smoothness),
        in_both_stages(relax_overshoots_by_its_momentum),
        in_both_stages(invert_undoes_a_zoom),
        in_both_stages(occlusion_marks_what_does_not_come_back),
    };
    return cmocka_run_group_tests(tests, NULL, free_floats);
}
