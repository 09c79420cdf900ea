/* Retouching through the public calls, on footage whose truth is known. */
#include "support/picture.h"
#include "support/video_fixture.h"
#include "video/retouch/wall.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_FRAMES = 16, RED = 1, BLUE = 2, BLANK = 4 };

static const wall PANNING = {80, 48, {1.5f, 0.25f}, {{20, 16, 24, 12}, {20, 16, 24, 12}}};

typedef struct job {
    wall shot;
    int last;
    unsigned keys[MOST_FRAMES]; /* the signs that each shows */
    bool is_opaque, resumes;
    fsy_video_params params;
    int checkpoint_interval; /* the first checkpoint is kept */

    fsy_image lent;
    fsy_frame frames[MOST_FRAMES];
    fsy_blob checkpoint;
} job;

static bool lend(void *user, const fsy_request *request, fsy_image *image)
{
    job *self = user;
    bool is_key = request->input == FSY_INPUT_KEY;
    fsy_image_free(&self->lent);
    *image = self->lent = (is_key && !self->is_opaque ? wall_layer : wall_picture)(
        &self->shot, request->frame, is_key ? self->keys[request->frame] : 0);
    return true;
}

static bool keep_checkpoint(void *user, fsy_blob state)
{
    job *self = user;
    if (!self->checkpoint.bytes)
        self->checkpoint =
            (fsy_blob){memcpy(malloc(state.size), state.bytes, state.size), state.size};
    return true;
}

static fsy_image copy_of(fsy_image image)
{
    return image.pixels ? picture_part(image, image_rect(&image)) : image;
}

static void run(void **state, job *self)
{
    fsy_video video = fsy_default_video();
    video.width = self->shot.width;
    video.height = self->shot.height;
    video.user = self;
    video.read = lend;
    video.checkpoint = self->checkpoint_interval ? keep_checkpoint : NULL;
    video.checkpoint_interval = self->checkpoint_interval;
    int keys[MOST_FRAMES];
    fsy_clip clip = fsy_default_clip();
    clip.method = FSY_METHOD_RETOUCH;
    clip.last = self->last;
    clip.keys = keys;
    clip.resume = self->resumes ? self->checkpoint : (fsy_blob){0};
    for (int frame = 0; frame <= self->last; frame++)
        if (self->keys[frame])
            keys[clip.key_count++] = frame;

    fsy_render *render;
    assert_ok(fsy_render_open(*state, &video, self->params.patch_size ? &self->params : NULL, &clip,
                              &render));
    for (const fsy_frame *frame;;) {
        assert_ok(fsy_render_next(render, &frame));
        if (!frame)
            break;
        self->frames[frame->number].image = copy_of(frame->image);
        for (int pass = 0; pass < FSY_MAX_PASSES; pass++)
            self->frames[frame->number].passes[pass] = copy_of(frame->passes[pass]);
    }
    fsy_render_close(render);
    fsy_image_free(&self->lent);
}

static wall_score score(const job *self, int frame, unsigned signs)
{
    return wall_judge(&self->shot, frame, signs, &self->frames[frame].image);
}

static void assert_follows(void **state, job *self, unsigned signs, double most_miss)
{
    run(state, self);
    for (int frame = 0; frame <= self->last; frame++) {
        wall_score found = score(self, frame, signs);
        if (found.miss > most_miss || found.strays > 0 || found.on_post > 0)
            fail_msg("frame %d misses by %.3f, with %d strays and %d on the post", frame,
                     found.miss, found.strays, found.on_post);
    }
}

static void a_layer_sticks_both_ways_and_nothing_else_changes(void **state)
{
    job layer = {PANNING, 6, {[4] = RED}};
    assert_follows(state, &layer, RED, 0.15);
    assert_true(score(&layer, 4, RED).miss < 0.01);
}

static void an_opaque_key_holds_exactly_at_any_depth_and_channels(void **state)
{
    for (int channels = 1; channels <= 4; channels++) {
        job opaque = {PANNING, 2, {RED}, .is_opaque = true};
        opaque.shot.channels = channels;
        opaque.shot.depth = (fsy_depth)(channels % 3);
        assert_follows(state, &opaque, RED, 0.2);
        assert_int_equal(opaque.frames[1].image.channels, channels);
        assert_int_equal(opaque.frames[1].image.depth, opaque.shot.depth);
        assert_true(score(&opaque, 0, RED).miss < 1e-4);
    }
}

static void it_follows_the_light_unless_told_not_to(void **state)
{
    job lit = {PANNING, 6, {RED}, .is_opaque = true};
    lit.shot.dimming = 0.07f;
    job unlit = lit;
    assert_follows(state, &lit, RED, 0.2);
    unlit.params = fsy_default_video_params();
    unlit.params.relight = 0;
    run(state, &unlit);
    assert_true(score(&unlit, 6, RED).miss > 0.6);
}

static void it_goes_behind_a_post_and_comes_out_again(void **state)
{
    job crossed = {PANNING, 13, {RED}};
    crossed.shot.post_x = 60;
    crossed.shot.post_width = 12;
    crossed.shot.post_speed = -3;
    assert_follows(state, &crossed, RED, 0.45);
    assert_true(score(&crossed, 13, RED).miss < 0.15);
}

static void a_shadow_falls_on_it(void **state)
{
    job shaded = {PANNING, 6, {RED}};
    shaded.shot.post_x = 54;
    shaded.shot.post_width = 20;
    shaded.shot.post_speed = -3;
    shaded.shot.shadow = 0.5f;
    assert_follows(state, &shaded, RED, 0.25);
}

static void blur_glints_and_flat_walls_make_no_holes(void **state)
{
    job doubtful = {PANNING, 5, {RED}};
    doubtful.shot.blurred_frame = 2;
    doubtful.shot.glinting_frame = 4;
    assert_follows(state, &doubtful, RED, 0.25);
    job flat = {PANNING, 5, {RED}};
    flat.shot.is_flat = true;
    assert_follows(state, &flat, RED, 0.25);
}

static void the_window_follows_a_pan_and_a_zoom(void **state)
{
    job far = {{320, 40, {13, 0}, {{20, 14, 24, 12}}}, 14, {RED}};
    assert_follows(state, &far, RED, 0.2);
    job near = {{240, 48, {0}, {{70, 20, 100, 8}}, .zoom = 0.08f}, 13, {RED}};
    assert_follows(state, &near, RED, 0.3);
}

static void edits_that_lie_apart_go_their_own_ways(void **state)
{
    job two = {
        {72, 96, {2, 0}, {{16, 14, 24, 10}, {32, 70, 24, 10}}, .split = 48}, 4, {RED | BLUE}};
    assert_follows(state, &two, RED | BLUE, 0.15);
}

static void one_key_s_edit_turns_into_the_next(void **state)
{
    job same = {PANNING, 4, {RED, [4] = RED}};
    assert_follows(state, &same, RED, 0.15);
    job other = {PANNING, 4, {RED, [4] = BLUE}}, gone = {PANNING, 4, {RED, [4] = BLANK}};
    run(state, &other);
    run(state, &gone);
    for (int frame = 1; frame <= 4; frame++) {
        assert_true(score(&other, frame, BLUE).miss < score(&other, frame - 1, BLUE).miss);
        assert_true(score(&gone, frame, RED).miss > score(&gone, frame - 1, RED).miss);
    }
    assert_near(score(&gone, 2, RED).miss, 0.5, 0.05);
    assert_int_equal(score(&gone, 4, 0).strays, 0);
}

static void what_one_key_does_not_show_comes_whole_from_the_other(void **state)
{
    job entering = {{80, 48, {4, 0}, {{-16, 16, 24, 12}}}, 5, {RED, [5] = RED}};
    assert_follows(state, &entering, RED, 0.25);
}

static float sample(const fsy_image *image, int x, int y, int channel)
{
    return fsy_image_get(image, (size_t)(y * image->width + x) * (size_t)image->channels +
                                    (size_t)channel);
}

static void the_layer_over_the_footage_is_the_result(const job *self, int frame)
{
    const fsy_image *layer = &self->frames[frame].passes[FSY_PASS_LAYER];
    fsy_image laid = picture_keep(wall_picture(&self->shot, frame, 0));
    for (size_t i = 0; i < fsy_image_bytes(&laid); i++) {
        float under = fsy_image_get(&laid, i), alpha = fsy_image_get(layer, i / 3 * 4 + 3);
        fsy_image_set(&laid, i, under + alpha * (fsy_image_get(layer, i / 3 * 4 + i % 3) - under));
    }
    assert_pictures_agree(self->frames[frame].image, laid, 1.01 / 255);
}

static void passes_describe_the_edit_and_change_nothing(void **state)
{
    job plain = {PANNING, 4, {RED}, .params = fsy_default_video_params()};
    plain.shot.post_x = 48;
    plain.shot.post_width = 12;
    plain.shot.post_speed = -2;
    job all = plain;
    all.params.passes = FSY_PASS_BIT(FSY_PASS_LAYER + 1) - 1;
    run(state, &plain);
    run(state, &all);
    for (int frame = 0; frame <= 4; frame++) {
        assert_same_image(&all.frames[frame].image, &plain.frames[frame].image);
        the_layer_over_the_footage_is_the_result(&all, frame);
    }
    const fsy_image *passes = all.frames[4].passes;
    assert_near(sample(&passes[FSY_PASS_STMAP], 30, 22, 0) * 80, 30.5 - 6, 0.25);
    assert_near((1 - sample(&passes[FSY_PASS_STMAP], 30, 22, 1)) * 48, 22.5 - 1, 0.25);
    assert_near(sample(&passes[FSY_PASS_STMAP], 2, 45, 0) * 80, 2.5, 1e-3);
    assert_true(sample(&passes[FSY_PASS_TRUST], 30, 22, 0) > 0.9);
    assert_true(sample(&passes[FSY_PASS_ERROR], 30, 22, 0) < 0.1);
    assert_true(sample(&passes[FSY_PASS_TRUST], 46, 22, 0) == 0);
    assert_true(sample(&passes[FSY_PASS_ERROR], 46, 22, 0) > 0.5);
}

static float luma_at(const fsy_image *image, int pixel)
{
    int x = pixel % image->width, y = pixel / image->width;
    return 0.299f * sample(image, x, y, 0) + 0.587f * sample(image, x, y, 1) +
           0.114f * sample(image, x, y, 2);
}

static void keeping_luma_changes_only_the_colour(void **state)
{
    job tinted = {PANNING, 2, {RED}, .params = fsy_default_video_params()};
    tinted.params.keeps_luma = true;
    run(state, &tinted);
    for (int frame = 0; frame <= 2; frame++) {
        fsy_image bare = picture_keep(wall_picture(&PANNING, frame, 0));
        for (int i = 0; i < bare.width * bare.height; i++)
            assert_near(luma_at(&tinted.frames[frame].image, i), luma_at(&bare, i), 1.0 / 255);
        assert_true(score(&tinted, frame, RED).miss < 0.7);
        assert_int_equal(score(&tinted, frame, RED).strays, 0);
    }
}

static void resuming_gives_the_same_bytes(void **state)
{
    job whole = {{160, 40, {5, 0}, {{60, 14, 24, 12}}, 0, 0.02f, 104, 10, 0},
                 6,
                 {RED},
                 .checkpoint_interval = 3};
    job rest = whole;
    run(state, &whole);
    rest.checkpoint = whole.checkpoint;
    rest.resumes = true;
    run(state, &rest);
    assert_null(rest.frames[3].image.pixels);
    for (int frame = 4; frame <= 6; frame++)
        assert_same_image(&rest.frames[frame].image, &whole.frames[frame].image);
    free((void *)whole.checkpoint.bytes);
}

/* The state is that of the window, and the work is in proportion to it. */
static void the_state_does_not_grow_with_the_frame(void **state)
{
    job small = {{160, 120, {1, 0}, {{60, 50, 24, 12}}}, 2, {RED}, .checkpoint_interval = 1};
    job large = small;
    large.shot.width = 400;
    large.shot.height = 200;
    run(state, &small);
    run(state, &large);
    assert_int_equal(small.checkpoint.size, large.checkpoint.size);
    free((void *)small.checkpoint.bytes);
    free((void *)large.checkpoint.bytes);
}

static void a_large_edit_is_tracked_coarsely_and_laid_sharply(void **state)
{
    job large = {{320, 180, {2.5f, 0}, {{30, 30, 250, 120}}},
                 2,
                 {RED},
                 .params = fsy_default_video_params()};
    large.params.preset = FSY_PRESET_FAST;
    assert_follows(state, &large, RED, 0.15);
}

static int clean_up(void **state)
{
    return free_pictures(state) | close_sessions(state);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        in_both_stages(a_layer_sticks_both_ways_and_nothing_else_changes),
        in_both_stages(an_opaque_key_holds_exactly_at_any_depth_and_channels),
        in_fragment_stage(it_follows_the_light_unless_told_not_to),
        in_both_stages(it_goes_behind_a_post_and_comes_out_again),
        in_fragment_stage(a_shadow_falls_on_it),
        in_fragment_stage(blur_glints_and_flat_walls_make_no_holes),
        in_fragment_stage(the_window_follows_a_pan_and_a_zoom),
        in_fragment_stage(edits_that_lie_apart_go_their_own_ways),
        in_fragment_stage(one_key_s_edit_turns_into_the_next),
        in_both_stages(what_one_key_does_not_show_comes_whole_from_the_other),
        in_both_stages(passes_describe_the_edit_and_change_nothing),
        in_fragment_stage(keeping_luma_changes_only_the_colour),
        in_both_stages(resuming_gives_the_same_bytes),
        in_fragment_stage(the_state_does_not_grow_with_the_frame),
        in_fragment_stage(a_large_edit_is_tracked_coarsely_and_laid_sharply),
    };
    return cmocka_run_group_tests(tests, NULL, clean_up);
}
