/* Which frames a stretch writes, in what order, and that they do not depend on how it is run. */
#include "support/video_fixture.h"

#include "base/maths.h"

#include <EGL/egl.h>
#include <math.h>

static const scene SHOT = {45, 33, .pan = {0.7f, -0.3f}, .glide = {-1.2f, 0.4f}, .radius = 9};

#define assert_written(set, ...)                                                                   \
    do {                                                                                           \
        const int expected[] = {__VA_ARGS__};                                                      \
        assert_int_equal((set)->write_count, COUNT_OF(expected));                                  \
        assert_memory_equal((set)->written, expected, sizeof expected);                            \
    } while (0)

static void assert_is_key(const video_fixture *set, int frame)
{
    fsy_image key = video_fixture_key(set, frame);
    assert_same_image(&set->results[frame], &key);
    fsy_image_free(&key);
}

static void expect_failure(void **state, video_fixture *set, fsy_stretch stretch, fsy_status status,
                           const char *words)
{
    assert_int_equal(video_fixture_run(state, set, stretch), status);
    expect_gpu_failure(test_gpu(state), status, words);
}

static void a_shot_writes_each_frame_once_and_keys_exactly(void **state)
{
    video_fixture *set = video_fixture_open(SHOT);
    const int keys[] = {3, 4, 7};
    assert_ok(fsy_stylize_shot(*state, &set->video, NULL, 1, 9, keys, COUNT_OF(keys)));
    assert_written(set, 3, 2, 1, 4, 5, 6, 7, 8, 9);
    for (int i = 0; i < COUNT_OF(keys); i++)
        assert_is_key(set, keys[i]);
    assert_int_equal(set->steps_taken, 2 + 0 + 4 + 2);
    video_fixture_close(set);
}

static void wanted_frames_have_the_bytes_of_a_whole_run(void **state)
{
    const struct {
        fsy_stretch stretch;
        int steps;
    } cases[] = {{stretch_from(0, 6), 3}, {stretch_from(6, 0), 4}, {stretch_between(0, 6), 5 + 3}};
    for (int i = 0; i < COUNT_OF(cases); i++) {
        video_fixture *whole = video_fixture_open(SHOT), *part = video_fixture_open(SHOT);
        fsy_stretch stretch = cases[i].stretch;
        assert_ok(video_fixture_run(state, whole, stretch));
        stretch.first_wanted = 2;
        stretch.last_wanted = 3;
        assert_ok(video_fixture_run(state, part, stretch));
        assert_int_equal(part->write_count, 2);
        assert_same_image(&part->results[2], &whole->results[2]);
        assert_same_image(&part->results[3], &whole->results[3]);
        assert_int_equal(part->steps_taken, cases[i].steps);
        assert_int_equal(fsy_stretch_steps(&stretch), cases[i].steps);
        video_fixture_close(whole);
        video_fixture_close(part);
    }
}

static void resume_from(void **state, const video_fixture *whole, fsy_stretch stretch, int step)
{
    video_fixture *set = video_fixture_open(SHOT);
    set->video.checkpoint_interval = step;
    set->stop_at_step = step;
    expect_failure(state, set, stretch, FSY_CANCELLED, "callback");
    set->video.checkpoint = NULL;
    stretch.resume = set->checkpoint;
    assert_ok(video_fixture_run(state, set, stretch));
    assert_int_equal(set->steps_taken, whole->steps_taken);
    assert_int_equal(set->write_count, whole->write_count);
    for (int frame = 0; frame < whole->write_count; frame++)
        assert_same_image(&set->results[frame], &whole->results[frame]);
    video_fixture_close(set);
}

static void resuming_after_any_step_gives_the_same_bytes(void **state)
{
    const fsy_stretch stretches[] = {stretch_from(3, 0), stretch_between(0, 4)};
    for (int i = 0; i < COUNT_OF(stretches); i++) {
        video_fixture *whole = video_fixture_open(SHOT);
        assert_ok(video_fixture_run(state, whole, stretches[i]));
        for (int step = 1; step < whole->steps_taken; step++)
            resume_from(state, whole, stretches[i], step);
        video_fixture_close(whole);
    }
}

static void a_foreign_or_damaged_state_is_refused(void **state)
{
    video_fixture *set = video_fixture_open(SHOT);
    fsy_stretch stretch = stretch_between(0, 3);
    set->video.checkpoint_interval = 2;
    assert_ok(video_fixture_run(state, set, stretch));
    set->write_count = 0;
    stretch.resume = set->checkpoint;

    set->params.seed++;
    expect_failure(state, set, stretch, FSY_BAD_ARGUMENT, "other keys or settings");
    set->params.seed--;
    set->repainted_from = 3;
    expect_failure(state, set, stretch, FSY_BAD_ARGUMENT, "other keys or settings");
    set->repainted_from = 0;
    for (stretch.resume.size = 0; stretch.resume.size < set->checkpoint.size;
         stretch.resume.size += 4999)
        expect_failure(state, set, stretch, FSY_BAD_ARGUMENT, "the checkpoint is");
    stretch.resume = set->checkpoint;
    uint8_t *bytes = (uint8_t *)set->checkpoint.bytes;
    for (size_t at = 0; at < set->checkpoint.size; at += at < 40 ? 3 : 4999) {
        bytes[at] ^= 1;
        expect_failure(state, set, stretch, FSY_BAD_ARGUMENT, "the checkpoint");
        bytes[at] ^= 1;
    }
    fsy_blob first = set->spooled[1];
    set->spooled[1] = set->spooled[2];
    expect_failure(state, set, stretch, FSY_BAD_ARGUMENT, "another frame's");
    set->spooled[1] = first;
    assert_int_equal(set->write_count, 0);
    video_fixture_close(set);
}

static void a_longer_stretch_allocates_no_more(void **state)
{
    video_fixture *set = video_fixture_open(SHOT);
    assert_ok(video_fixture_run(state, set, stretch_between(0, 4)));
    fsy_resources before = *fsy_session_resources(*state);
    assert_ok(video_fixture_run(state, set, stretch_between(0, 16)));
    assert_int_equal(fsy_session_resources(*state)->allocations, before.allocations);
    assert_int_equal(fsy_session_resources(*state)->programs_built, before.programs_built);
    assert_true(set->spooled[1].size <= (size_t)SHOT.width * SHOT.height * 5 + 32);
    video_fixture_close(set);
}

static void drop_the_context(const video_fixture *set, const fsy_request *request, fsy_image *image)
{
    (void)set, (void)request, (void)image;
    eglMakeCurrent(eglGetCurrentDisplay(), EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
}

static void a_callback_may_change_the_current_context(void **state)
{
    video_fixture *plain = video_fixture_open(SHOT), *set = video_fixture_open(SHOT);
    set->tamper = drop_the_context;
    assert_ok(video_fixture_run(state, plain, stretch_from(0, 2)));
    assert_ok(video_fixture_run(state, set, stretch_from(0, 2)));
    assert_same_image(&set->results[2], &plain->results[2]);
    video_fixture_close(plain);
    video_fixture_close(set);
}

static void shrink_frame_two(const video_fixture *set, const fsy_request *request, fsy_image *image)
{
    (void)set;
    image->height -= request->input == FSY_INPUT_FRAME && request->frame == 2;
}

static void make_key_three_grey(const video_fixture *set, const fsy_request *request,
                                fsy_image *image)
{
    (void)set;
    if (request->input == FSY_INPUT_KEY && request->frame == 3)
        image->channels = 1;
}

static void spoil_side_inputs(const video_fixture *set, const fsy_request *request,
                              fsy_image *image)
{
    if (request->input == FSY_INPUT_FLOW)
        fsy_image_set(image, 0, NAN);
    if (request->input == FSY_INPUT_MASK && request->frame == 1)
        fsy_image_free(image);
    if (request->input == FSY_INPUT_GUIDE && request->frame == 0) {
        fsy_image_free(image);
        *image = scene_picture(&set->shot, SCENE_FILMED, 0, 4, FSY_U8);
    }
}

static void bad_inputs_are_named(void **state)
{
    video_fixture *set = video_fixture_open(SHOT);
    fsy_stretch stretch = stretch_between(0, 3), onward = stretch_from(0, 3);
    set->tamper = shrink_frame_two;
    expect_failure(state, set, stretch, FSY_BAD_ARGUMENT, "frame 2 is 45x32");
    expect_failure(state, set, stretch_from(2, 3), FSY_BAD_ARGUMENT, "frame 2 is 45x32");
    set->tamper = make_key_three_grey;
    expect_failure(state, set, stretch, FSY_BAD_ARGUMENT, "keys 0 and 3 differ");
    set->tamper = spoil_side_inputs;
    set->video.has_flow = true;
    expect_failure(state, set, onward, FSY_BAD_ARGUMENT, "flow from frame 0 to 1 has a NaN");
    set->video.has_flow = false;
    set->video.guide_count = 1;
    expect_failure(state, set, onward, FSY_BAD_ARGUMENT, "guide 0 has 1 channels at frame 1");
    set->video.guide_count = FSY_MAX_EXTRA_GUIDES;
    expect_failure(state, set, onward, FSY_BAD_ARGUMENT, "25 channels");
    set->video.guide_count = 0;
    set->video.has_masks = true;
    expect_failure(state, set, onward, FSY_BAD_ARGUMENT, "mask of frame 1 is missing");
    video_fixture_close(set);
}

static void bad_arguments_are_refused_at_once(void **state)
{
    video_fixture *set = video_fixture_open(SHOT);
    const int keys[] = {5, 2};
    assert_fails(fsy_stylize_shot(*state, &set->video, NULL, 0, 9, keys, 2), FSY_BAD_ARGUMENT,
                 "ascending");
    assert_fails(fsy_stylize_shot(*state, &set->video, NULL, 0, 4, keys, 1), FSY_BAD_ARGUMENT,
                 "outside the shot");
    assert_fails(fsy_stylize_shot(*state, &set->video, NULL, 0, 4, keys, 0), FSY_BAD_ARGUMENT,
                 "no key");
    assert_fails(fsy_stylize_shot(*state, &set->video, NULL, -(1 << 20) - 1, 5, keys, 1),
                 FSY_BAD_ARGUMENT, "are outside");
    set->video.fetch = NULL;
    assert_fails(fsy_stylize_shot(*state, &set->video, NULL, 0, 2, (int[]){0, 2}, 2),
                 FSY_BAD_ARGUMENT, "fetch");
    set->params.edge_weight = NAN;
    assert_fails(fsy_check_clip(&set->video, &set->params, NULL), FSY_BAD_ARGUMENT, "edge weight");
    set->params.patch_size = 4;
    assert_fails(fsy_check_clip(&set->video, &set->params, NULL), FSY_BAD_ARGUMENT, "odd");
    set->video.width = 4;
    assert_fails(fsy_stylize_shot(*state, &set->video, NULL, 0, 5, keys, 1), FSY_BAD_ARGUMENT,
                 "smaller than a patch");
    assert_int_equal(set->write_count, 0);
    video_fixture_close(set);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        in_both_stages(a_shot_writes_each_frame_once_and_keys_exactly),
        in_fragment_stage(wanted_frames_have_the_bytes_of_a_whole_run),
        in_both_stages(resuming_after_any_step_gives_the_same_bytes),
        in_fragment_stage(a_foreign_or_damaged_state_is_refused),
        in_fragment_stage(a_longer_stretch_allocates_no_more),
        in_fragment_stage(a_callback_may_change_the_current_context),
        in_fragment_stage(bad_inputs_are_named),
        in_fragment_stage(bad_arguments_are_refused_at_once),
    };
    return cmocka_run_group_tests(tests, NULL, close_sessions);
}
