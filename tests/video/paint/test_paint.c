/* How well paint follows footage whose motion is known. The paint has nothing in common with the
 * footage, so a pixel is right only if it was tracked; a wrong one is about 25 grey levels off. */
#include "support/video_fixture.h"

#include "base/maths.h"

#include <math.h>

static const scene SHOT = {96, 71, .pan = {0.4f, -0.25f}, .glide = {-1.3f, 0.6f}, .radius = 18};
static const scene STILL = {45, 33, .radius = 9};

enum { LAST = 6 };
#define FOLLOWED 5.0 /* with what has come into view, which nothing can know */

static double error_after_run(void **state, video_fixture *set)
{
    assert_ok(video_fixture_run(state, set, stretch_from(0, LAST)));
    return video_fixture_error(set, LAST);
}

static void paint_follows_the_motion_both_ways(void **state)
{
    video_fixture *set = video_fixture_open(SHOT);
    for (fsy_preset preset = FSY_PRESET_DEFAULT; preset <= FSY_PRESET_BEST; preset++) {
        set->params.preset = preset;
        assert_true(error_after_run(state, set) < FOLLOWED);
    }
    assert_ok(video_fixture_run(state, set, stretch_from(LAST, 0)));
    assert_true(video_fixture_error(set, 0) < FOLLOWED);
    video_fixture_close(set);
}

static void a_still_shot_keeps_the_key(void **state)
{
    const struct {
        int channels;
        fsy_depth depth;
        double tolerance;
    } kinds[] = {
        {3, FSY_U8, 0}, {1, FSY_U8, 0}, {2, FSY_U8, 0}, {4, FSY_U16, 0.01}, {3, FSY_F32, 0.01}};
    for (int i = 0; i < COUNT_OF(kinds); i++) {
        video_fixture *set = video_fixture_open(STILL);
        set->key_channels = kinds[i].channels;
        set->key_depth = set->frame_depth = kinds[i].depth;
        assert_ok(video_fixture_run(state, set, stretch_between(0, 4)));
        assert_int_equal(set->results[2].channels, kinds[i].channels);
        assert_int_equal(set->results[2].depth, kinds[i].depth);
        assert_true(video_fixture_error(set, 2) <= kinds[i].tolerance);
        video_fixture_close(set);
    }
}

static void what_is_transparent_stays_so(void **state)
{
    video_fixture *set = video_fixture_open(SHOT);
    set->key_channels = 4;
    set->video.has_masks = true;
    assert_ok(video_fixture_run(state, set, stretch_between(0, LAST)));
    const uint8_t *pixels = set->results[3].pixels;
    for (int i = 0; i < SHOT.width * SHOT.height; i++) {
        float distance = scene_distance(&SHOT, 3, i % SHOT.width, i / SHOT.width);
        if (fabsf(distance) > 2)
            assert_int_equal(pixels[4 * i + 3], distance < 0 ? 255 : 0);
    }
    video_fixture_close(set);
}

/* Leaves nothing in the frames to follow, and shows the footage in the extra guide instead. */
static void blank_the_frames(const video_fixture *set, const fsy_request *request, fsy_image *image)
{
    if (request->input == FSY_INPUT_FRAME || request->input == FSY_INPUT_GUIDE)
        fsy_image_free(image);
    if (request->input == FSY_INPUT_FRAME)
        assert_ok(fsy_image_alloc(image, set->shot.width, set->shot.height, 1, FSY_U8));
    if (request->input == FSY_INPUT_GUIDE)
        *image = scene_picture(&set->shot, SCENE_FILMED, request->frame, 3, FSY_U16);
}

static void give_forward_flow_alone(const video_fixture *set, const fsy_request *request,
                                    fsy_image *image)
{
    blank_the_frames(set, request, image);
    if (request->input == FSY_INPUT_FLOW && request->to_frame < request->frame)
        fsy_image_free(image);
}

static void imported_flow_masks_and_guides_direct_the_paint(void **state)
{
    video_fixture *set = video_fixture_open(SHOT);
    set->tamper = blank_the_frames;
    double unsteered = error_after_run(state, set);
    assert_true(unsteered > 2 * FOLLOWED);
    set->video.has_masks = true;
    assert_true(error_after_run(state, set) < 0.9 * unsteered);
    set->video.has_masks = false;
    set->video.guide_count = 1;
    set->params.guide_weights[0] = 50;
    assert_true(error_after_run(state, set) < 0.7 * unsteered);
    set->video.guide_count = 0;
    set->video.has_flow = true;
    assert_true(error_after_run(state, set) < FOLLOWED);
    set->tamper = give_forward_flow_alone;
    assert_true(error_after_run(state, set) < FOLLOWED);
    video_fixture_close(set);
}

static void shrink_the_key(const video_fixture *set, const fsy_request *request, fsy_image *image)
{
    (void)set;
    if (request->input == FSY_INPUT_FRAME)
        return;
    image->width /= 3;
    image->height /= 3;
    for (size_t i = 0; i < fsy_image_bytes(image); i++)
        fsy_image_set(image, i, request->input == FSY_INPUT_KEY ? 0.6f : 0);
}

static void small_keys_and_blank_masks_are_resized(void **state)
{
    video_fixture *set = video_fixture_open(STILL);
    set->tamper = shrink_the_key;
    set->video.has_masks = true;
    assert_ok(video_fixture_run(state, set, stretch_from(0, 1)));
    assert_int_equal(fsy_image_bytes(&set->results[1]), 3 * STILL.width * STILL.height);
    for (size_t i = 0; i < fsy_image_bytes(&set->results[1]); i++)
        assert_int_equal(((uint8_t *)set->results[1].pixels)[i], 153);
    video_fixture_close(set);
}

static void mark_motion_unknown(const video_fixture *set, const fsy_request *request,
                                fsy_image *image)
{
    for (int i = 0; request->input == FSY_INPUT_FLOW && i < 2 * 4 * set->shot.width; i++)
        fsy_image_set(image, (size_t)i, i % 3 ? 1e10f : -3e38f);
}

static void unknown_motion_spoils_nothing_else(void **state)
{
    video_fixture *set = video_fixture_open(STILL);
    set->tamper = mark_motion_unknown;
    set->video.has_flow = true;
    set->key_depth = FSY_F32;
    assert_ok(video_fixture_run(state, set, stretch_between(0, 4)));
    assert_true(video_fixture_error(set, 2) < FOLLOWED);
    video_fixture_close(set);
}

static void the_smallest_frames_and_other_patches_work(void **state)
{
    const struct {
        int width, height, patch_size;
    } cases[] = {{5, 5, 5}, {3, 40, 3}, {33, 9, 9}};
    for (int i = 0; i < COUNT_OF(cases); i++) {
        video_fixture *set = video_fixture_open((scene){cases[i].width, cases[i].height});
        set->params.patch_size = cases[i].patch_size;
        assert_ok(video_fixture_run(state, set, stretch_between(0, 2)));
        assert_true(video_fixture_error(set, 1) < 1);
        video_fixture_close(set);
    }
}

/* The mean size of the differences between samples `distance` apart, in grey levels. */
static double mean_change(const fsy_image *a, const fsy_image *b, size_t distance)
{
    size_t count = fsy_image_bytes(a) - distance;
    double sum = 0;
    for (size_t i = 0; i < count; i++)
        sum += fabsf(fsy_image_get(a, i) - fsy_image_get(b, i + distance));
    return 255 * sum / (double)count;
}

static double detail(const fsy_image *image)
{
    return mean_change(image, image, (size_t)image->channels);
}

/* A cross-fade of unrelated strokes would keep 0.71 of their detail halfway. */
static void unlike_keys_blend_without_a_jump_or_ghosts(void **state)
{
    enum { END = 16 };
    video_fixture *set = video_fixture_open((scene){200, 120, .radius = 30});
    set->params.preset = FSY_PRESET_FAST;
    set->repainted_from = END;
    assert_ok(video_fixture_run(state, set, stretch_between(0, END)));
    const fsy_image *results = set->results;
    double whole_change = mean_change(&results[0], &results[END], 0);
    double key_detail = (detail(&results[0]) + detail(&results[END])) / 2;
    for (int frame = 1; frame <= END; frame++) {
        double share = mean_change(&results[frame - 1], &results[frame], 0) / whole_change;
        assert_true(share < (frame == 1 || frame == END ? 1.5 : 2.5) / END);
        assert_true(detail(&results[frame]) > 0.88 * key_detail);
    }
    video_fixture_close(set);
}

static void two_keys_fill_what_one_cannot_see(void **state)
{
    video_fixture *set = video_fixture_open(SHOT);
    assert_ok(video_fixture_run(state, set, stretch_from(0, 8)));
    double from_one = video_fixture_error(set, 8);
    assert_ok(video_fixture_run(state, set, stretch_between(0, 14)));
    assert_true(video_fixture_error(set, 8) < 0.8 * from_one);
    video_fixture_close(set);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        in_both_stages(paint_follows_the_motion_both_ways),
        in_both_stages(a_still_shot_keeps_the_key),
        in_fragment_stage(what_is_transparent_stays_so),
        in_fragment_stage(imported_flow_masks_and_guides_direct_the_paint),
        in_fragment_stage(small_keys_and_blank_masks_are_resized),
        in_fragment_stage(unknown_motion_spoils_nothing_else),
        in_fragment_stage(the_smallest_frames_and_other_patches_work),
        in_fragment_stage(unlike_keys_blend_without_a_jump_or_ghosts),
        in_both_stages(two_keys_fill_what_one_cannot_see),
    };
    return cmocka_run_group_tests(tests, NULL, close_sessions);
}
