/* Roto through the public calls, on footage whose mattes are known. */
#include "support/video_fixture.h"
#include "video/roto/discs.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_FRAMES = 20, WHITE = 0xffffff, RED = 0xff0000, BLUE = 0x0000ff };

static const discs ONE = {72, 40, 1, -1, {{18, 20, 3, 10}}};
static const discs TWO = {72, 48, 1, -1, {{16, 12, 3, 9}, {56, 35, -2, 9}}};

typedef struct job {
    discs shot;
    int last;
    uint32_t drawn[MOST_FRAMES][DISC_COUNT]; /* a frame with any colour is a key */
    int slip;                                /* the last key is drawn this many frames too early */
    fsy_method method;
    fsy_preset preset;
    uint32_t objects[DISC_COUNT];
    int checkpoint_interval; /* the first checkpoint is kept */
    bool resumes;
    fsy_key_fit fit;
    float wider, astray; /* than the first disc, its keys are drawn */

    fsy_image lent, results[MOST_FRAMES];
    float doubts[MOST_FRAMES];
    fsy_blob checkpoint;
} job;

static bool lend(void *user, const fsy_request *request, fsy_image *image)
{
    job *self = user;
    const uint32_t *colours = self->drawn[request->frame];
    int time = request->frame - (request->frame == self->last ? self->slip : 0);
    discs drawn = self->shot;
    drawn.discs[0].radius += self->wider;
    drawn.discs[0].y += self->astray;
    fsy_image_free(&self->lent);
    *image = self->lent = request->input == FSY_INPUT_KEY
                              ? discs_matte(&drawn, time, colours[0], colours[1])
                              : discs_frame(&self->shot, request->frame);
    return true;
}

static void *duplicate(const void *bytes, size_t size)
{
    return memcpy(malloc(size), bytes, size);
}

static bool keep_checkpoint(void *user, fsy_blob state)
{
    job *self = user;
    if (!self->checkpoint.bytes)
        self->checkpoint = (fsy_blob){duplicate(state.bytes, state.size), state.size};
    return true;
}

static void run(void **state, job *self)
{
    fsy_video video = fsy_default_video();
    video.width = self->shot.width * self->shot.zoom;
    video.height = self->shot.height * self->shot.zoom;
    video.user = self;
    video.read = lend;
    video.checkpoint = self->checkpoint_interval ? keep_checkpoint : NULL;
    video.checkpoint_interval = self->checkpoint_interval;
    fsy_video_params params = fsy_default_video_params();
    params.preset = self->preset;
    params.key_fit = self->fit;
    memcpy(params.objects, self->objects, sizeof self->objects);
    int keys[MOST_FRAMES];
    fsy_clip clip = fsy_default_clip();
    clip.method = self->method ? self->method : FSY_METHOD_ROTO;
    clip.last = self->last;
    clip.keys = keys;
    clip.resume = self->resumes ? self->checkpoint : (fsy_blob){0};
    for (int frame = 0; frame <= self->last; frame++)
        if (self->drawn[frame][0] || self->drawn[frame][1])
            keys[clip.key_count++] = frame;

    fsy_render *render;
    assert_ok(fsy_render_open(*state, &video, &params, &clip, &render));
    for (const fsy_frame *frame;;) {
        assert_ok(fsy_render_next(render, &frame));
        if (!frame)
            break;
        self->results[frame->number] = frame->image;
        self->results[frame->number].pixels =
            duplicate(frame->image.pixels, fsy_image_bytes(&frame->image));
        self->doubts[frame->number] = frame->doubt;
    }
    fsy_render_close(render);
    fsy_image_free(&self->lent);
}

static void finish(job *self)
{
    for (int frame = 0; frame < MOST_FRAMES; frame++)
        free(self->results[frame].pixels);
}

static matte_score score(const job *self, int disc, int frame)
{
    return discs_score(&self->shot, disc, frame, &self->results[frame], 2 * disc);
}

static void assert_follows(const job *self, int disc, int first, int last)
{
    for (int frame = first; frame <= last; frame++) {
        matte_score found = score(self, disc, frame);
        if (found.overlap < 0.92 || found.hazy > 2)
            fail_msg("disc %d in frame %d: overlap %.2f, %d hazy pixels", disc, frame,
                     found.overlap, found.hazy);
    }
}

static void a_key_holds_exactly_and_spreads_both_ways(void **state)
{
    job one = {ONE, 8, {[4] = {WHITE}}};
    run(state, &one);
    assert_int_equal(one.results[0].channels, 1);
    assert_true(score(&one, 0, 4).worst <= 0.51 / 255);
    assert_follows(&one, 0, 0, 8);
    for (int frame = 0; frame <= 8; frame++)
        assert_true(one.doubts[frame] < FSY_DOUBTFUL);
    finish(&one);
}

static void keys_that_disagree_leave_no_haze(void **state)
{
    job both = {ONE, 6, {{WHITE}, [6] = {WHITE}}, .slip = 2};
    run(state, &both);
    assert_follows(&both, 0, 0, 2);
    for (int frame = 3; frame < 6; frame++) {
        const uint8_t *levels = both.results[frame].pixels;
        int partial = 0;
        for (int i = 0; i < ONE.width * ONE.height; i++)
            partial += levels[i] > 25 && levels[i] < 230;
        assert_in_range(partial, 1, 90); /* the outline is 63 pixels long; a haze would be 240 */
    }
    finish(&both);
}

static void edges_are_as_soft_as_the_footage_s(void **state)
{
    job soft = {ONE, 2, {{WHITE}}};
    soft.shot.blur = 3;
    run(state, &soft);
    assert_true(score(&soft, 0, 2).worst < 0.25); /* a hard edge misses by a half */
    finish(&soft);
}

static void large_footage_gets_edges_of_its_own_size(void **state)
{
    job large = {ONE, 1, {{WHITE}}, .preset = FSY_PRESET_FAST};
    large.shot.zoom = 5;
    run(state, &large);
    assert_follows(&large, 0, 1, 1);
    assert_true(score(&large, 0, 1).worst < 0.3);
    finish(&large);
}

static void the_matte_is_whole_up_to_the_border(void **state)
{
    job leaving = {{48, 32, 1, -1, {{34, 6, 2, 12}}}, 4, {{WHITE}}};
    run(state, &leaving);
    for (int frame = 1; frame <= 4; frame++)
        assert_true(score(&leaving, 0, frame).worst < 0.35);
    finish(&leaving);
}

static void a_hidden_object_is_empty_and_doubtful_and_found_again(void **state)
{
    job hiding = {{112, 32, 1, 0, {{14, 16, 5, 9}}, .wall = 32, .wall_width = 42}, 17, {{WHITE}}};
    run(state, &hiding);
    for (int frame = 6; frame <= 10; frame++) {
        assert_true(score(&hiding, 0, frame).worst == 0);
        assert_true(hiding.doubts[frame] > FSY_DOUBTFUL);
    }
    assert_follows(&hiding, 0, 14, 17);
    finish(&hiding);
}

static void the_matte_does_not_jump_to_a_passer_by(void **state)
{
    job passing = {
        {96, 40, 1, 0, {{40, 20, 1, 10}}, .wall = -48, .wall_width = 48, .wall_speed = 9},
        14,
        {{WHITE}}};
    run(state, &passing);
    for (int frame = 7; frame <= 9; frame++)
        assert_true(score(&passing, 0, frame).worst == 0);
    assert_follows(&passing, 0, 14, 14);
    finish(&passing);
}

static void each_colour_is_an_object(void **state)
{
    job two = {TWO, 5, {{RED, BLUE}}, .objects = {RED, BLUE}};
    run(state, &two);
    assert_follows(&two, 0, 0, 5);
    assert_follows(&two, 1, 0, 5);
    finish(&two);
}

static void objects_may_be_marked_on_different_frames(void **state)
{
    job apart = {TWO,
                 6,
                 {[1] = {RED}, [4] = {0, BLUE}},
                 .method = FSY_METHOD_ROTO_ACROSS_KEYS,
                 .objects = {RED, BLUE}};
    run(state, &apart);
    assert_follows(&apart, 0, 0, 6);
    assert_follows(&apart, 1, 0, 6);
    assert_true(score(&apart, 0, 1).worst <= 0.51 / 255);
    assert_true(score(&apart, 1, 4).worst <= 0.51 / 255);
    finish(&apart);
}

static void a_rough_key_is_snapped_on_its_own_frame_too(void **state)
{
    job drawn = {ONE, 4, {{WHITE}}, .astray = 1.5f}, refined = drawn;
    refined.fit = FSY_FIT_ROUGH;
    run(state, &drawn);
    run(state, &refined);
    assert_true(score(&drawn, 0, 0).overlap < 0.85);
    assert_follows(&refined, 0, 0, 4);
    finish(&drawn);
    finish(&refined);
}

static void a_lasso_keeps_its_margin(void **state)
{
    job lasso = {
        {96, 56, 1, -1, {{24, 28, 4, 10}}}, 10, {{WHITE}}, .fit = FSY_FIT_LASSO, .wider = 7};
    run(state, &lasso);
    discs inner = lasso.shot, outer = lasso.shot;
    inner.discs[0].radius += 2;
    outer.discs[0].radius += 12;
    for (int frame = 0; frame <= lasso.last; frame++) {
        const uint8_t *levels = lasso.results[frame].pixels;
        for (int i = 0; i < inner.width * inner.height; i++) {
            int x = i % inner.width, y = i / inner.width;
            assert_true(levels[i] > 127 || discs_cover(&inner, 0, frame, x, y) < 0.5f);
            assert_true(levels[i] < 127 || discs_cover(&outer, 0, frame, x, y) > 0.5f);
        }
    }
    finish(&lasso);
}

static void resuming_gives_the_same_bytes(void **state)
{
    job whole = {TWO, 5, {{RED, BLUE}}, .objects = {RED, BLUE}, .checkpoint_interval = 3};
    job rest = whole;
    run(state, &whole);
    rest.checkpoint = whole.checkpoint;
    rest.resumes = true;
    run(state, &rest);
    assert_null(rest.results[3].pixels);
    for (int frame = 4; frame <= 5; frame++) {
        assert_same_image(&rest.results[frame], &whole.results[frame]);
        assert_true(rest.doubts[frame] == whole.doubts[frame]);
    }
    free((void *)whole.checkpoint.bytes);
    finish(&whole);
    finish(&rest);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        in_both_stages(a_key_holds_exactly_and_spreads_both_ways),
        in_both_stages(keys_that_disagree_leave_no_haze),
        in_fragment_stage(edges_are_as_soft_as_the_footage_s),
        in_fragment_stage(large_footage_gets_edges_of_its_own_size),
        in_fragment_stage(the_matte_is_whole_up_to_the_border),
        in_fragment_stage(a_hidden_object_is_empty_and_doubtful_and_found_again),
        in_fragment_stage(the_matte_does_not_jump_to_a_passer_by),
        in_fragment_stage(each_colour_is_an_object),
        in_both_stages(objects_may_be_marked_on_different_frames),
        in_both_stages(a_rough_key_is_snapped_on_its_own_frame_too),
        in_both_stages(a_lasso_keeps_its_margin),
        in_both_stages(resuming_gives_the_same_bytes),
    };
    return cmocka_run_group_tests(tests, NULL, close_sessions);
}
