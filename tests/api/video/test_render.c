/* Planning a whole clip, and pulling its frames. */
#include "support/video_fixture.h"

#include <EGL/egl.h>

static const scene SHOT = {64, 48, .pan = {0.7f, -0.3f}, .glide = {-1.2f, 0.4f}, .radius = 12};
enum { CUT = 6, LAST = 9 };

static void cut_to_another_scene(const video_fixture *set, const fsy_request *request,
                                 fsy_image *image)
{
    if (request->frame < CUT || request->input != FSY_INPUT_FRAME)
        return;
    scene other = set->shot;
    other.seed = 5;
    other.radius = 0;
    fsy_image_free(image);
    *image = scene_picture(&other, SCENE_FILMED, 40 + request->frame, 3, FSY_U8);
}

static void pull_all(void **state, video_fixture *set, const fsy_clip *clip)
{
    fsy_render *render;
    const fsy_frame *frame;
    assert_ok(fsy_render_open(*state, &set->video, &set->params, clip, &render));
    while (assert_ok(fsy_render_next(render, &frame)), frame)
        set->video.write(set, frame->number, &frame->image);
    fsy_render_close(render);
}

static void a_clip_with_a_cut_gives_the_frames_of_its_shots(void **state)
{
    video_fixture *pulled = video_fixture_open(SHOT), *pushed = video_fixture_open(SHOT);
    pulled->tamper = pushed->tamper = cut_to_another_scene;
    pulled->video.spool = NULL;
    const int keys[] = {1, 4, 8};
    int cuts[LAST];
    fsy_clip clip = fsy_default_clip();
    clip.last = LAST;
    clip.keys = keys;
    clip.key_count = COUNT_OF(keys);
    clip.cuts = cuts;
    assert_ok(fsy_find_cuts(&pulled->video, 0, LAST, FSY_CUT_THRESHOLD, cuts, &clip.cut_count));
    assert_int_equal(clip.cut_count, 1);
    assert_int_equal(cuts[0], CUT);

    pull_all(state, pulled, &clip);
    const int order[] = {0, 1, 2, 3, 4, 5, 7, 6, 8, 9};
    assert_int_equal(pulled->write_count, COUNT_OF(order));
    assert_memory_equal(pulled->written, order, sizeof order);
    assert_ok(fsy_stylize_shot(*state, &pushed->video, NULL, 0, CUT - 1, keys, 2));
    assert_ok(fsy_stylize_shot(*state, &pushed->video, NULL, CUT, LAST, keys + 2, 1));
    for (int frame = 0; frame <= LAST; frame++)
        assert_same_image(&pulled->results[frame], &pushed->results[frame]);

    clip.key_count = 2;
    assert_fails(fsy_check_clip(&pulled->video, NULL, &clip), FSY_BAD_ARGUMENT,
                 "from 6 to 9 has no key");
    clip.last_wanted = CUT - 1;
    assert_ok(fsy_check_clip(&pulled->video, NULL, &clip));
    video_fixture_close(pulled);
    video_fixture_close(pushed);
}

static int pick_frames(uint32_t *seed, int one_in, int *frames, int count)
{
    int picked = 0;
    for (int frame = 0; frame < count; frame++) {
        *seed = *seed * 1664525u + 1013904223u;
        if ((*seed >> 16) % (uint32_t)one_in == 0)
            frames[picked++] = frame;
    }
    return picked;
}

static int count_within(const int *frames, int count, int first, int last)
{
    int found = 0;
    for (int i = 0; i < count; i++)
        found += frames[i] >= first && frames[i] <= last;
    return found;
}

static void stretches_tile_any_clip_and_cross_no_cut_or_key(void **state)
{
    (void)state;
    enum { COUNT = 40 };
    int keys[COUNT], cuts[COUNT];
    for (uint32_t round = 0, seed = 1; round < 200; round++) {
        fsy_clip clip = {.last = COUNT - 1, keys, .cuts = cuts, .last_wanted = COUNT};
        clip.key_count = pick_frames(&seed, 5, keys, COUNT);
        clip.cut_count = pick_frames(&seed, 9, cuts, COUNT);
        fsy_stretch at = fsy_default_stretch();
        for (int frame = 0; frame < COUNT; frame = at.last_wanted + 1) {
            bool has_key = fsy_plan_stretch(&clip, frame, &at) == FSY_OK;
            int low = min_int(at.key, at.end), high = max_int(at.key, at.end);
            assert_int_equal(at.first_wanted, frame);
            assert_in_range(at.last_wanted, frame, high);
            assert_int_equal(count_within(cuts, clip.cut_count, low + 1, high), 0);
            assert_int_equal(count_within(keys, clip.key_count, low, high),
                             has_key + at.end_is_key);
        }
    }
}

static void a_render_shares_its_session_and_may_close_early(void **state)
{
    video_fixture *set = video_fixture_open(SHOT);
    assert_ok(video_fixture_run(state, set, stretch_from(0, 2)));
    const int key = 0;
    const fsy_clip clip = {.last = LAST, &key, 1, .last_wanted = LAST};
    fsy_render *renders[2];
    const fsy_frame *frame;
    for (int i = 0; i < 2; i++)
        assert_ok(fsy_render_open(*state, &set->video, NULL, &clip, &renders[i]));
    for (int i = 0; i < 6; i++) {
        assert_ok(fsy_render_next(renders[i % 2], &frame));
        assert_same_image(&frame->image, &set->results[i / 2]);
    }
    fsy_render_close(renders[0]);
    fsy_render_close(renders[1]);
    video_fixture_close(set);
}

static void a_held_context_stays_current_until_the_render_closes(void **state)
{
    (void)state;
    fsy_session *session;
    assert_ok(fsy_open(NULL, &session));
    video_fixture *set = video_fixture_open(SHOT);
    const int key = 0;
    const fsy_clip clip = {.last = LAST, &key, 1, .last_wanted = LAST};
    fsy_render *render;
    const fsy_frame *frame;
    assert_ok(fsy_render_open(session, &set->video, NULL, &clip, &render));
    assert_ok(fsy_render_next(render, &frame));
    assert_null(eglGetCurrentContext());
    fsy_render_hold_context(render);
    for (int i = 0; i < 2; i++) {
        assert_ok(fsy_render_next(render, &frame));
        assert_non_null(eglGetCurrentContext());
    }
    fsy_render_close(render);
    assert_null(eglGetCurrentContext());
    fsy_close(session);
    video_fixture_close(set);
}

static void a_pass_that_cannot_be_given_is_refused(void **state)
{
    video_fixture *set = video_fixture_open(SHOT);
    const int key = 0;
    const fsy_clip clip = {.last = LAST, &key, 1, .last_wanted = LAST};
    set->params.passes = FSY_PASS_BIT(FSY_MAX_PASSES - 1);
    assert_fails(fsy_check_clip(&set->video, &set->params, &clip), FSY_BAD_ARGUMENT,
                 "include an unknown one");
    set->params.passes = FSY_PASS_BIT(FSY_PASS_TRUST);
    assert_fails(fsy_stylize_shot(*state, &set->video, &set->params, 0, LAST, &key, 1),
                 FSY_BAD_ARGUMENT, "takes no passes");
    video_fixture_close(set);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        in_both_stages(a_clip_with_a_cut_gives_the_frames_of_its_shots),
        cmocka_unit_test(stretches_tile_any_clip_and_cross_no_cut_or_key),
        in_fragment_stage(a_render_shares_its_session_and_may_close_early),
        cmocka_unit_test(a_held_context_stays_current_until_the_render_closes),
        in_fragment_stage(a_pass_that_cannot_be_given_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, close_sessions);
}
