/* Methods that walk a whole shot both ways: resuming, and memory. */
#include "support/video_fixture.h"

#include <stdlib.h>

enum { LAST = 4 };

static const scene SHOT = {61, 45, 3, {1.5f, 0.5f}, {-0.5f, 0}, 9};
static const fsy_method METHODS[] = {FSY_METHOD_DEFLICKER, FSY_METHOD_REMOVE};

static void lend_styled(const video_fixture *set, const fsy_request *request, fsy_image *image)
{
    if (request->input != FSY_INPUT_STYLED)
        return;
    fsy_image_free(image);
    *image = scene_picture(&set->shot, request->frame % 2 ? SCENE_PAINTED : SCENE_REPAINTED,
                           request->frame, 3, FSY_F32);
}

static video_fixture *open_shot(void)
{
    video_fixture *set = video_fixture_open(SHOT);
    set->tamper = lend_styled;
    set->frame_depth = FSY_F32;
    set->video.has_masks = true;
    return set;
}

static fsy_status render(void **state, video_fixture *set, fsy_method method, int last,
                         fsy_blob resume)
{
    fsy_clip plan = fsy_default_clip();
    plan.method = method;
    plan.last = last;
    plan.resume = resume;
    fsy_render *opened;
    fsy_status status = fsy_render_open(*state, &set->video, &set->params, &plan, &opened);
    const fsy_frame *frame;
    while (status == FSY_OK && (status = fsy_render_next(opened, &frame)) == FSY_OK && frame)
        set->video.write(set, frame->number, &frame->image);
    fsy_render_close(opened);
    return status;
}

static void resuming_gives_the_same_bytes(void **state)
{
    /* After the first step, on the way back, at the turn, after it, and on the way forward. */
    static const int STOPS[] = {1, 3, LAST + 1, LAST + 2, LAST + 4};
    for (int m = 0; m < COUNT_OF(METHODS); m++) {
        video_fixture *whole = open_shot(), *broken = open_shot();
        assert_ok(render(state, whole, METHODS[m], LAST, (fsy_blob){0}));
        broken->video.checkpoint_interval = 1;
        fsy_blob resume = {0};
        for (int i = 0; i <= COUNT_OF(STOPS); i++) {
            broken->stop_at_step = i < COUNT_OF(STOPS) ? STOPS[i] : 0;
            assert_int_equal(render(state, broken, METHODS[m], LAST, resume),
                             broken->stop_at_step ? FSY_CANCELLED : FSY_OK);
            if (broken->stop_at_step)
                expect_gpu_failure(test_gpu(state), FSY_CANCELLED, "stopped");
            free((void *)resume.bytes);
            resume = broken->checkpoint;
            broken->checkpoint = (fsy_blob){0};
        }
        free((void *)resume.bytes);
        assert_int_equal(broken->steps_taken, whole->steps_taken);
        for (int frame = 0; frame <= LAST; frame++)
            assert_same_image(&broken->results[frame], &whole->results[frame]);
        video_fixture_close(whole);
        video_fixture_close(broken);
    }
}

static void a_shot_may_have_one_frame(void **state)
{
    for (int m = 0; m < COUNT_OF(METHODS); m++) {
        video_fixture *set = open_shot();
        assert_ok(render(state, set, METHODS[m], 0, (fsy_blob){0}));
        assert_int_equal(set->write_count, 1);
        video_fixture_close(set);
    }
}

static void memory_does_not_grow_with_the_shot(void **state)
{
    for (int m = 0; m < COUNT_OF(METHODS); m++) {
        video_fixture *set = open_shot();
        assert_ok(render(state, set, METHODS[m], LAST, (fsy_blob){0}));
        uint64_t bytes = fsy_session_resources(*state)->bytes;
        assert_ok(render(state, set, METHODS[m], 4 * LAST, (fsy_blob){0}));
        assert_true(fsy_session_resources(*state)->bytes < bytes + bytes / 4);
        video_fixture_close(set);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        in_both_stages(resuming_gives_the_same_bytes),
        in_fragment_stage(a_shot_may_have_one_frame),
        in_fragment_stage(memory_does_not_grow_with_the_shot),
    };
    return cmocka_run_group_tests(tests, NULL, close_sessions);
}
