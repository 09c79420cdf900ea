/* Optical flow through the public interface, on footage whose motion is known. */
#include "support/device.h"
#include "support/scene.h"

#include <math.h>

static const scene SHOT = {131, 97, .pan = {2.4f, -1.3f}, .glide = {-4, 2}, .radius = 22};

/* Away from the frame's border and the disc's rim, where motion is hidden. */
static double end_point_error(const scene *shot, const fsy_image *flow, int from, int to,
                              int margin)
{
    fsy_image truth = scene_flow(shot, from, to);
    const float *expected = truth.pixels, *found = flow->pixels;
    double sum = 0, count = 0;
    for (int y = margin; y < shot->height - margin; y++) {
        for (int x = margin; x < shot->width - margin; x++) {
            int at = 2 * (y * shot->width + x);
            if (fabsf(scene_distance(shot, from, x, y)) > (float)margin) {
                sum += hypotf(found[at] - expected[at], found[at + 1] - expected[at + 1]);
                count++;
            }
        }
    }
    fsy_image_free(&truth);
    return sum / count;
}

/* Takes over the frames. */
static fsy_status find_flow(void **state, fsy_image first, fsy_image second, fsy_preset preset,
                            fsy_flow_result result)
{
    fsy_flow_params params = fsy_default_flow_params();
    params.preset = preset;
    fsy_status status = fsy_flow(*state, &first, &second, &params, &result);
    fsy_image_free(&first);
    fsy_image_free(&second);
    return status;
}

static void every_preset_finds_both_directions(void **state)
{
    for (fsy_preset preset = FSY_PRESET_DEFAULT; preset <= FSY_PRESET_BEST; preset++) {
        fsy_image forward = {0}, backward = {0};
        assert_ok(find_flow(state, scene_film(&SHOT, 0), scene_film(&SHOT, 1), preset,
                            (fsy_flow_result){.forward = &forward, .backward = &backward}));
        assert_true(end_point_error(&SHOT, &forward, 0, 1, 8) < 0.15);
        assert_true(end_point_error(&SHOT, &backward, 1, 0, 8) < 0.15);
        fsy_image_free(&forward);
        fsy_image_free(&backward);
    }
}

static void a_fast_pan_is_followed(void **state)
{
    const scene shot = {401, 263, .pan = {31.5f, -12.25f}, .glide = {17, 4}, .radius = 70};
    fsy_image flow = {0};
    assert_ok(find_flow(state, scene_film(&shot, 0), scene_film(&shot, 1), FSY_PRESET_DEFAULT,
                        (fsy_flow_result){.forward = &flow}));
    assert_true(end_point_error(&shot, &flow, 0, 1, 32) < 0.25);
    fsy_image_free(&flow);
}

static void exposure_depth_and_channels_move_nothing(void **state)
{
    fsy_image flow = {0};
    fsy_flow_result result = {.forward = &flow};
    assert_ok(find_flow(state, scene_film(&SHOT, 0), scene_expose(scene_film(&SHOT, 1), 1, 0.08f),
                        FSY_PRESET_DEFAULT, result));
    assert_true(end_point_error(&SHOT, &flow, 0, 1, 8) < 0.3);
    assert_ok(find_flow(state, scene_picture(&SHOT, SCENE_FILMED, 0, 1, FSY_U16),
                        scene_picture(&SHOT, SCENE_FILMED, 1, 1, FSY_F32), FSY_PRESET_DEFAULT,
                        result));
    assert_true(end_point_error(&SHOT, &flow, 0, 1, 8) < 0.15);
    fsy_image_free(&flow);
}

static void what_the_disc_covers_is_occluded(void **state)
{
    fsy_image occlusion = {0};
    assert_ok(find_flow(state, scene_film(&SHOT, 0), scene_film(&SHOT, 1), FSY_PRESET_DEFAULT,
                        (fsy_flow_result){.occlusion = &occlusion}));
    double hidden = 0, hidden_marked = 0, clear = 0, clear_marked = 0;
    for (int i = 0; i < SHOT.width * SHOT.height; i++) {
        int x = i % SHOT.width, y = i / SHOT.width;
        float distance = scene_distance(&SHOT, 0, x, y),
              mark = fsy_image_get(&occlusion, (size_t)i);
        if (x >= SHOT.width - 2 || (distance > 0 && scene_distance(&SHOT, 1, x + 2, y - 1) < 0)) {
            hidden++;
            hidden_marked += mark;
        } else if (fabsf(distance) > 10 && y > 1) {
            clear++;
            clear_marked += mark;
        }
    }
    assert_true(hidden_marked / hidden > 0.8);
    assert_true(clear_marked / clear < 0.02);
    fsy_image_free(&occlusion);
}

static void a_still_frame_of_any_size_has_no_motion(void **state)
{
    const int sizes[][2] = {{1, 1}, {3, 50}, {70, 2}, {33, 31}};
    for (int i = 0; i < 4; i++) {
        const scene shot = {sizes[i][0], sizes[i][1]};
        fsy_image flow = {0};
        assert_ok(find_flow(state, scene_film(&shot, 0), scene_film(&shot, 0), FSY_PRESET_DEFAULT,
                            (fsy_flow_result){.forward = &flow}));
        assert_true(end_point_error(&shot, &flow, 0, 1, 0) < 0.01);
        fsy_image_free(&flow);
    }
}

static void swapping_the_frames_swaps_the_results(void **state)
{
    fsy_image flows[4] = {0};
    for (int first = 0; first < 2; first++)
        assert_ok(find_flow(
            state, scene_film(&SHOT, first), scene_film(&SHOT, !first), FSY_PRESET_DEFAULT,
            (fsy_flow_result){.forward = &flows[first], .backward = &flows[3 - first]}));
    assert_memory_equal(flows[0].pixels, flows[2].pixels, fsy_image_bytes(&flows[0]));
    assert_memory_equal(flows[1].pixels, flows[3].pixels, fsy_image_bytes(&flows[0]));
    for (int i = 0; i < 4; i++)
        fsy_image_free(&flows[i]);
}

/* The mean length of the flow less `motion`, where the disc's rim is from `near` to `far` away. */
static double error_in_ring(const scene *shot, const fsy_image *flow, const float motion[2],
                            float near, float far)
{
    const float *found = flow->pixels;
    double sum = 0, count = 0;
    for (int i = 0; i < shot->width * shot->height; i++, found += 2) {
        float distance = scene_distance(shot, 0, i % shot->width, i / shot->width);
        if (distance >= near && distance <= far) {
            sum += hypotf(found[0] - motion[0], found[1] - motion[1]);
            count++;
        }
    }
    return sum / count;
}

/* The fast preset is the plan that clips use. */
static void most_small_things_that_move_their_own_width_are_followed(void **state)
{
    int followed = 0;
    for (uint32_t seed = 0; seed < 12; seed++) {
        const scene shot = {160, 120, seed, .pan = {-2, 0}, .glide = {15, 6}, .radius = 9};
        fsy_image flow = {0};
        assert_ok(find_flow(state, scene_film(&shot, 0), scene_film(&shot, 1), FSY_PRESET_FAST,
                            (fsy_flow_result){.forward = &flow}));
        followed += error_in_ring(&shot, &flow, shot.glide, -shot.radius, -3) < 1;
        fsy_image_free(&flow);
    }
    assert_true(followed >= 8);
}

/* Changes `picture` in position, and returns it. The noise is even over a range of `levels`. */
static fsy_image with_noise(fsy_image picture, int frame, float levels)
{
    uint32_t random = (uint32_t)frame + 1;
    for (size_t i = 0; i < (size_t)3 * picture.width * picture.height; i++) {
        random = random * 1664525u + 1013904223u;
        fsy_image_set(&picture, i,
                      fsy_image_get(&picture, i) +
                          levels / 255 * ((float)(random >> 24) / 255 - 0.5f));
    }
    return picture;
}

typedef fsy_image filming(const scene *shot, int frame);

/* The worse of the default plan and the clips', over a few shots of one kind. */
static double worst_error(void **state, scene shot, filming *film)
{
    enum { SHOTS = 4 };
    double worst = 0;
    for (fsy_preset preset = FSY_PRESET_DEFAULT; preset <= FSY_PRESET_FAST; preset++) {
        double sum = 0;
        for (shot.seed = 0; shot.seed < SHOTS; shot.seed++) {
            fsy_image flow = {0};
            assert_ok(find_flow(state, film(&shot, 0), film(&shot, 1), preset,
                                (fsy_flow_result){.forward = &flow}));
            sum += end_point_error(&shot, &flow, 0, 1, 12);
            fsy_image_free(&flow);
        }
        worst = fmax(worst, sum / SHOTS);
    }
    return worst;
}

static fsy_image faintly(const scene *shot, int frame)
{
    return with_noise(scene_expose(scene_film(shot, frame), 0.1f, 0.45f), frame, 4);
}

static void faint_texture_is_not_taken_for_a_still_wall(void **state)
{
    const scene shot = {200, 140, .pan = {2.4f, -1.3f}, .glide = {-1, 2}, .radius = 40};
    assert_true(worst_error(state, shot, faintly) < 0.4);
}

/* Rows of windows over the scene, which alone tells one window from the next. */
static fsy_image with_windows(const scene *shot, int frame)
{
    fsy_image picture = scene_expose(scene_film(shot, frame), 0.1f, 0.45f);
    float pitch = 0.6f + 0.06f * (float)shot->seed; /* radians a pixel */
    for (int i = 0; i < 3 * shot->width * shot->height; i++) {
        int column = i / 3 % shot->width, row = i / 3 / shot->width;
        float x = (float)column - (float)frame * shot->pan[0],
              y = (float)row - (float)frame * shot->pan[1];
        fsy_image_set(&picture, (size_t)i,
                      fsy_image_get(&picture, (size_t)i) +
                          0.15f * (sinf(pitch * x) + sinf(pitch * y)));
    }
    return picture;
}

static void a_fine_pattern_is_not_matched_to_its_next_repeat(void **state)
{
    const scene shot = {200, 140, .pan = {6.4f, -3.3f}};
    assert_true(worst_error(state, shot, with_windows) < 0.15);
}

/* The disc before a plain wall, with noise of about 3 grey levels. */
static fsy_image before_a_wall(const scene *shot, int frame)
{
    fsy_image picture = scene_film(shot, frame);
    for (int i = 0; i < 3 * shot->width * shot->height; i++)
        if (scene_distance(shot, frame, i / 3 % shot->width, i / 3 / shot->width) > 0)
            fsy_image_set(&picture, (size_t)i, 0.8f);
    return with_noise(picture, frame, 10.2f);
}

static void a_noisy_wall_stays_still_behind_a_moving_disc(void **state)
{
    const scene shot = {200, 140, .glide = {5, 2}, .radius = 25};
    for (fsy_preset preset = FSY_PRESET_DEFAULT; preset <= FSY_PRESET_FAST; preset++) {
        fsy_image flow = {0};
        assert_ok(find_flow(state, before_a_wall(&shot, 0), before_a_wall(&shot, 1), preset,
                            (fsy_flow_result){.forward = &flow}));
        assert_true(error_in_ring(&shot, &flow, shot.pan, 16, INFINITY) < 0.1);
        assert_true(error_in_ring(&shot, &flow, shot.glide, -shot.radius, -3) < 0.2);
        fsy_image_free(&flow);
    }
}

static void a_large_frame_is_searched_at_half_size_and_enlarged(void **state)
{
    const scene shot = {701, 351, .pan = {7.5f, -3.25f}, .glide = {-9, 4}, .radius = 90};
    fsy_image flow = {0};
    assert_ok(find_flow(state, scene_film(&shot, 0), scene_film(&shot, 1), FSY_PRESET_FAST,
                        (fsy_flow_result){.forward = &flow}));
    assert_true(end_point_error(&shot, &flow, 0, 1, 20) < 0.25);
    assert_true(error_in_ring(&shot, &flow, shot.glide, -6, -3) < 1);
    fsy_image_free(&flow);
}

static void bad_frames_are_refused(void **state)
{
    const scene other = {20, 10};
    fsy_image wrong = scene_film(&SHOT, 0);
    fsy_flow_result result = {.forward = &wrong};
    assert_fails(find_flow(state, scene_film(&SHOT, 0), scene_film(&other, 0), 0, result),
                 FSY_BAD_ARGUMENT, "20x10");
    assert_fails(find_flow(state, scene_film(&other, 0), (fsy_image){0}, 0, result),
                 FSY_BAD_ARGUMENT, "second frame is missing");
    assert_fails(find_flow(state, scene_picture(&other, SCENE_FILMED, 0, 5, FSY_U8),
                           scene_film(&other, 0), 0, result),
                 FSY_BAD_ARGUMENT, "5 channels");
    assert_fails(
        find_flow(state, scene_film(&other, 0), scene_film(&other, 0), (fsy_preset)7, result),
        FSY_BAD_ARGUMENT, "preset");
    (void)find_flow(state, scene_film(&other, 0), scene_film(&other, 0), 0, result);
    expect_gpu_failure(test_gpu(state), FSY_BAD_ARGUMENT, "output image");
    fsy_image_free(&wrong);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        in_both_stages(every_preset_finds_both_directions),
        in_fragment_stage(a_fast_pan_is_followed),
        in_fragment_stage(exposure_depth_and_channels_move_nothing),
        in_both_stages(what_the_disc_covers_is_occluded),
        in_both_stages(a_still_frame_of_any_size_has_no_motion),
        in_both_stages(swapping_the_frames_swaps_the_results),
        in_fragment_stage(most_small_things_that_move_their_own_width_are_followed),
        in_fragment_stage(faint_texture_is_not_taken_for_a_still_wall),
        in_fragment_stage(a_fine_pattern_is_not_matched_to_its_next_repeat),
        in_fragment_stage(a_noisy_wall_stays_still_behind_a_moving_disc),
        in_fragment_stage(a_large_frame_is_searched_at_half_size_and_enlarged),
        in_fragment_stage(bad_frames_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, close_sessions);
}
