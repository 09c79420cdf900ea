/* Each pass of the optical flow: a case worked out by hand, then random input against its twin
 * or a known answer. */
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

/* Grey in the first component. */
static float_image grey_of(const scene *shot, int frame, float lift)
{
    fsy_image grey = scene_picture(shot, SCENE_FILMED, frame, 1, FSY_F32);
    float_image plain = blank_floats(WIDTH, HEIGHT);
    for (size_t i = 0; i < (size_t)WIDTH * HEIGHT; i++)
        plain.texels[i][0] = 255 * fsy_image_get(&grey, i) + lift;
    fsy_image_free(&grey);
    return plain;
}

static float_image gradients_of(float_image grey)
{
    return twin_floats(twin_gradients, grey.width, grey.height, (twin_arguments){{{"grey", grey}}});
}

static float_image filmed(int frame)
{
    const scene shot = {WIDTH, HEIGHT, .pan = {1.3f, -0.6f}, .glide = {-2, 1}, .radius = 7};
    return gradients_of(grey_of(&shot, frame, 0));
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
    pass_fixture hand = {"flow/luma", 1, 1, 3, 0, {{{"frame", row_of(1)}}}};
    expect_pixel(state, hand, 0, 0, (twin_output){{76.245f, -76.245f, 178.755f}});
    pass_fixture random = {"flow/luma", WIDTH, HEIGHT, 3, 0, {{{"frame", noise(0, 1)}}}};
    expect_twin(state, random, twin_luma, EXACT, 0);
}

static void halve_uses_a_binomial_kernel(void **state)
{
    pass_fixture hand = {
        "filter/halve_binomial", 3, 1, 1, 0, {{{"finer", row_of(9, 8, 0, 16, 0, 9)}}}};
    expect_pixel(state, hand, 1, 0, (twin_output){{7}});
    pass_fixture red = {"flow/halve", 3, 1, 3, 0, {{{"frame", row_of(1, 1, 1, 1, 1, 1)}}}};
    expect_pixel(state, red, 1, 0, (twin_output){{76.245f, -76.245f, 178.755f}});
    pass_fixture random = {"filter/halve_binomial",   HALF_WIDTH, HALF_HEIGHT, 4, 0,
                           {{{"finer", noise(0, 1)}}}};
    expect_twin(state, random, twin_halve, FILTERED, 0);
}

static void coarsen_removes_short_periods(void **state)
{
    const float_image rows[] = {row_of(2, 0, 2, 0, 2, 0), row_of(3, 0, 0, 3, 0, 0),
                                row_of(4, 0, 0, 0, 4, 0)};
    for (int i = 0; i < COUNT_OF(rows); i++) {
        pass_fixture hand = {"flow/coarsen", 3, 1, 1, 0, {{{"fine", rows[i]}}}};
        expect_pixel(state, hand, 1, 0, (twin_output){{1}});
    }
    pass_fixture random = {"flow/coarsen",           HALF_WIDTH, HALF_HEIGHT, 4, 0,
                           {{{"fine", noise(0, 1)}}}};
    expect_twin(state, random, twin_coarsen, FILTERED, 0);
}

static void gradients_are_central_differences(void **state)
{
    pass_fixture hand = {"flow/gradients", 3, 1, 3, 0, {{{"grey", row_of(1, 2, 9)}}}};
    expect_pixel(state, hand, 1, 0, (twin_output){{2, 4, 0}});
    pass_fixture random = {
        "flow/gradients", WIDTH, HEIGHT, 3, 0, {{{"grey", noise(0, 255), true}}}};
    expect_twin(state, random, twin_gradients, EXACT, 0);
}

static pass_fixture search_round(float_image from, float_image to, float_image guesses,
                                 float_image reverse, vec4 camera)
{
    float_image model = blank_floats(2, 1);
    model.texels[0][2] = camera[0];
    model.texels[1][2] = camera[1];
    return (pass_fixture){"flow/search",
                          COLUMNS,
                          ROWS,
                          3,
                          1,
                          {{{"from", from},
                            {"gradients", gradients_of(from)},
                            {"to", to},
                            {"to_nearest", to, true},
                            {"guesses", guesses, true},
                            {"reverse", reverse, true},
                            {"camera", model}},
                           {{"is_first_round", {1}},
                            {"samples", {0}},
                            {"seed", {1}},
                            {"length_cost", {0}},
                            {"direction", {0}},
                            {"noise_share", {1}},
                            {"stride", {4}}}}};
}

static float_image coarse_motion(float x, float y)
{
    return flat_floats(HALF_WIDTH, HALF_HEIGHT, (vec4){x, y});
}

/* The motion is 6, -2, which is 3, -1 at the coarser level, and the light rises by 9. */
static void search_takes_the_motion_from_any_source(void **state)
{
    const scene shot = {WIDTH, HEIGHT, .pan = {6, -2}};
    float_image from = grey_of(&shot, 0, 0), to = grey_of(&shot, 1, 9);
    float_image wrong = coarse_motion(-1, 2), one_neighbour = coarse_motion(-1, 2);
    one_neighbour.texels[5 * HALF_WIDTH + 12] = (vec4){3, -1};
    pass_fixture sources[] = {
        search_round(from, to, coarse_motion(3, -1), wrong, (vec4){0}),
        search_round(from, to, one_neighbour, wrong, (vec4){0}),
        search_round(from, to, wrong, coarse_motion(-3, 1), (vec4){0}),
        search_round(from, to, wrong, wrong, (vec4){3, -1}),
    };
    for (int i = 0; i < COUNT_OF(sources); i++)
        expect_pixel(state, sources[i], 4, 2, (twin_output){{6, -2, 9}, {1}});
}

/* The wrong guess lands where the light is as before, and the right one where it rose by 60. */
static void search_follows_faint_texture_into_other_illumination(void **state)
{
    const scene shot = {WIDTH, HEIGHT, .pan = {6, -2}};
    float_image from = grey_of(&shot, 0, 0), to = grey_of(&shot, 1, 0);
    for (int i = 0; i < WIDTH * HEIGHT; i++) {
        from.texels[i][0] *= 0.5f;
        to.texels[i][0] = 0.5f * to.texels[i][0] + (i % WIDTH >= 17 ? 60.0f : 0.0f);
    }
    pass_fixture pass =
        search_round(from, to, coarse_motion(-4, 0), coarse_motion(-3, 1), (vec4){-4, 0});
    expect_pixel(state, pass, 4, 2, (twin_output){{6, -2, 60}, {1}});
}

static twin_output far_spot(const twin_arguments *arguments, int x, int y)
{
    (void)arguments, (void)x, (void)y;
    return (twin_output){{11, 3}, {1}};
}

static twin_output slow_pan(const twin_arguments *arguments, int x, int y)
{
    (void)arguments, (void)x, (void)y;
    return (twin_output){{1, -1}, {1}};
}

static void search_finds_a_far_motion_at_random(void **state)
{
    /* Only a spot is coloured, so most samples are drawn towards it. */
    float_image frames[2] = {blank_floats(WIDTH, HEIGHT), blank_floats(WIDTH, HEIGHT)};
    for (int i = 0; i < 2 * WIDTH * HEIGHT; i++) {
        int frame = i % 2, x = i / 2 % WIDTH - 14 - 11 * frame, y = i / 2 / WIDTH - 10 - 3 * frame;
        frames[frame].texels[i / 2][0] = (float)max_int(100 - 4 * (x * x + y * y), 0);
    }
    pass_fixture pass =
        search_round(frames[0], frames[1], coarse_motion(0, 0), coarse_motion(0, 0), (vec4){0});
    pass.arguments.uniforms[1] = (gpu_uniform){"samples", {40}};
    pass.components = 2;
    /* Of these patches only the last, which is centred on the spot, has to find it. */
    pass.width = 4;
    pass.height = 3;
    expect_twin(state, pass, far_spot, 0.2f, pass.width * pass.height - 1);
}

static void search_descends_from_a_near_guess(void **state)
{
    const scene shot = {WIDTH, HEIGHT, .pan = {1, -1}};
    pass_fixture pass = search_round(grey_of(&shot, 0, 0), grey_of(&shot, 1, 0),
                                     coarse_motion(0.2f, -0.3f), coarse_motion(0, 0), (vec4){0});
    pass.components = 2;
    expect_twin(state, pass, slow_pan, 0.1f, COLUMNS);
}

static void search_gives_a_flat_patch_the_camera_and_no_confidence(void **state)
{
    float_image flat = flat_floats(WIDTH, HEIGHT, (vec4){80}), guesses = coarse_motion(1, 0);
    guesses.texels[5 * HALF_WIDTH + 9] = (vec4){-2, 2};
    pass_fixture pass = search_round(flat, flat, guesses, coarse_motion(-1, 0), (vec4){1, 0});
    expect_pixel(state, pass, 4, 2, (twin_output){{2, 0, 0}, {0}});
}

static twin_output zoom_and_pan(const twin_arguments *arguments, int x, int y)
{
    (void)arguments, (void)y;
    return (twin_output){x == 0 ? (vec4){1.2f, 0, 3.55f} : (vec4){0, 0.8f, -1.65f}};
}

static void camera_follows_the_confident_majority(void **state)
{
    float_image patches = sloped_floats(12, 8, (vec4){3, -2}, (vec4){0.1f}, (vec4){0, 0.1f});
    for (int i = 0; i < 30; i++)
        patches.texels[(1 + i / 5) * 12 + 3 + i % 5] = (vec4){-6, 1};
    pass_fixture pass = {"flow/camera",
                         2,
                         1,
                         3,
                         0,
                         {{{"patches", patches},
                           {"confidence", row_of(1)},
                           {"reverse_patches", row_of(-2)},
                           {"reverse_confidence", row_of(1)}}}};
    expect_twin(state, pass, zoom_and_pan, 0.05f, 0);
    pass.height = 2;
    expect_pixel(state, pass, 0, 1, (twin_output){{0, 0, -2}});
    pass.arguments.inputs[1].texels = row_of(0);
    pass.components = 4;
    expect_pixel(state, pass, 0, 0, (twin_output){0});
}

static void densify_favours_the_cell_that_fits(void **state)
{
    /* Motion 1 fits, and motion 0 is 2 grey levels off, so it weighs a quarter. */
    pass_fixture hand = {"flow/densify",
                         6,
                         1,
                         2,
                         0,
                         {{{"from", row_of(0, 0, 0, 0, 5, 0)},
                           {"to", row_of(0, 0, 0, 0, 3, 5)},
                           {"cells", row_of(1, 0)}},
                          {{"spacing", {4}}, {"first_centre", {2}}, {"scale", {1}}}}};
    expect_pixel(state, hand, 4, 0, (twin_output){{0.8f, 0}});
    pass_fixture random = {"flow/densify",
                           WIDTH,
                           HEIGHT,
                           4,
                           0,
                           {{{"from", noise(0, 2)},
                             {"to", noise(0, 2)},
                             {"cells", random_floats(HALF_WIDTH, HALF_HEIGHT, 0, 0.6f)}},
                            {{"spacing", {2}}, {"first_centre", {0.5}}, {"scale", {2}}}}};
    expect_twin(state, random, twin_densify, FILTERED, 0);
}

static void confidence_goes_to_what_returns_or_fits_better(void **state)
{
    float_image residuals = blank_floats(4, 1);
    residuals.texels[3][3] = 100;
    pass_fixture hand = {"flow/confidence",
                         4,
                         1,
                         4,
                         0,
                         {{{"flow", row_of(1, 1, 1, 0)},
                           {"reverse", row_of(0, -1, 2, 2)},
                           {"matched", row_of(0)},
                           {"reverse_matched", residuals}}}};
    const float expected[] = {1, 0.1f, 0.5f};
    for (int x = 0; x < 3; x++)
        expect_pixel(state, hand, x, 0, (twin_output){{1, 0, 0, expected[x]}});
    pass_fixture random = {"flow/confidence",
                           WIDTH,
                           HEIGHT,
                           4,
                           0,
                           {{{"flow", noise(0, 2)},
                             {"reverse", noise(-1, 1)},
                             {"matched", noise(0, 9)},
                             {"reverse_matched", noise(0, 9)}}}};
    expect_twin(state, random, twin_confidence, FILTERED, 0);
}

static void median_fills_a_doubtful_pixel_from_its_own_colour(void **state)
{
    float_image flow = flat_floats(9, 1, (vec4){2, 0, 0, 1}), colour = blank_floats(9, 1);
    flow.texels[4] = (vec4){9, 9, 0, 0.005f};
    for (int x = 5; x < 9; x++) {
        flow.texels[x][0] = -4;
        colour.texels[x][0] = 200;
    }
    pass_fixture hand = {"flow/median",
                         9,
                         1,
                         2,
                         0,
                         {{{"flow", flow}, {"colour", colour}}, {{"agreed_pixels", {0}}}}};
    expect_pixel(state, hand, 4, 0, (twin_output){{2, 0}});
    pass_fixture random = {
        "flow/median",
        WIDTH,
        HEIGHT,
        3,
        0,
        {{{"flow", noise(0.05f, 1)}, {"colour", noise(0, 12)}}, {{"agreed_pixels", {0.6}}}}};
    expect_twin(state, random, twin_median, 10 * EXACT, 0);
}

static void linearise_balances_data_and_smoothness(void **state)
{
    /* Four links weigh 50 each. Brightness gives (0.707, 0, 0) and weighs 5: A is 2.5 / 200. */
    float_image gradient = flat_floats(1, 1, (vec4){7, 1, 0});
    pass_fixture hand = {"flow/linearise",
                         1,
                         1,
                         4,
                         4,
                         {{{"from", gradient},
                           {"to", gradient},
                           {"flow", row_of(0)},
                           {"reverse", row_of(0)},
                           {"matched", row_of(0)}}}};
    expect_pixel(state, hand, 0, 0,
                 (twin_output){{1 / 1.0125f, 0, 1, 0.25f}, {0, 0, 0.25f, 0.25f}});
    pass_fixture random = {"flow/linearise",
                           WIDTH,
                           HEIGHT,
                           4,
                           4,
                           {{{"from", filmed(0)},
                             {"to", filmed(1)},
                             {"flow", noise(0.4f, 1)},
                             {"reverse", noise(-1, 0)},
                             {"matched", noise(0, 3)}}}};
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
    pass_fixture hand = {
        "flow/occlusion",
        4,
        1,
        1,
        0,
        {{{"flow", row_of(1, 1, 1, 1)}, {"reverse", row_of(0, -1, 0.2f, 3)}}, {{"level", {0}}}}};
    const float expected[] = {0, 0.5f, 1, 1};
    for (int x = 0; x < 4; x++)
        expect_pixel(state, hand, x, 0, (twin_output){{expected[x]}});
    pass_fixture random = {"flow/occlusion",
                           WIDTH,
                           HEIGHT,
                           1,
                           0,
                           {{{"flow", noise(0, 2)}, {"reverse", noise(-2, 0)}}, {{"level", {1}}}}};
    expect_twin(state, random, twin_occlusion, FILTERED, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        in_both_stages(flatten_multiplies_alpha_in),
        in_both_stages(luma_weighs_the_primaries),
        in_both_stages(halve_uses_a_binomial_kernel),
        in_both_stages(coarsen_removes_short_periods),
        in_both_stages(gradients_are_central_differences),
        in_both_stages(search_takes_the_motion_from_any_source),
        in_both_stages(search_follows_faint_texture_into_other_illumination),
        in_both_stages(search_finds_a_far_motion_at_random),
        in_both_stages(search_descends_from_a_near_guess),
        in_both_stages(search_gives_a_flat_patch_the_camera_and_no_confidence),
        in_both_stages(camera_follows_the_confident_majority),
        in_both_stages(densify_favours_the_cell_that_fits),
        in_both_stages(confidence_goes_to_what_returns_or_fits_better),
        in_both_stages(median_fills_a_doubtful_pixel_from_its_own_colour),
        in_both_stages(linearise_balances_data_and_smoothness),
        in_both_stages(relax_overshoots_by_its_momentum),
        in_both_stages(invert_undoes_a_zoom),
        in_both_stages(occlusion_marks_what_does_not_come_back),
    };
    return cmocka_run_group_tests(tests, NULL, free_floats);
}
