/* Finding and following a subject, on scenes whose truth is known. */
#include "subject/subject.h"
#include "support/picture.h"
#include "support/video_fixture.h"

#include <math.h>
#include <stdlib.h>

enum { STEPS = 8 };

static const scene CROSSING = {200, 144, 1, .pan = {-1, 0.5f}, .glide = {2, -1}, .radius = 30};

/* A walk as the driver would make it. */
typedef struct trial {
    video_fixture *set;
    clip clip;
    clip_key key;
    clip_walk walk;
    clip_frame frame;
    subject subject;
    int level;
} trial;

static void set_pixel(fsy_image *image, int x, int y, float value)
{
    for (int c = 0; c < image->channels; c++)
        fsy_image_set(image, ((size_t)y * image->width + x) * image->channels + c, value);
}

/* Flat paint, with a line of ink three pixels wide around the disc. */
static void ink(const video_fixture *set, const fsy_request *request, fsy_image *image)
{
    for (int y = 0; request->input == FSY_INPUT_KEY && y < image->height; y++)
        for (int x = 0; x < image->width; x++)
            set_pixel(image, x, y,
                      fabsf(scene_distance(&set->shot, request->frame, x, y)) < 1.5f ? 0.1f : 0.7f);
}

/* The disc before an evenly lit wall. */
static void wall(const video_fixture *set, const fsy_request *request, fsy_image *image)
{
    for (int y = 0; request->input == FSY_INPUT_FRAME && y < image->height; y++)
        for (int x = 0; x < image->width; x++)
            if (scene_distance(&set->shot, request->frame, x, y) >= 0)
                set_pixel(image, x, y, 0.85f + 0.0005f * (float)x);
}

/* The same with ink, and with a chequered picture on the wall behind the disc's left side. */
static void furnished_wall(const video_fixture *set, const fsy_request *request, fsy_image *image)
{
    wall(set, request, image);
    ink(set, request, image);
    for (int y = 40; request->input == FSY_INPUT_FRAME && y < 100; y++)
        for (int x = 30; x < 90; x++)
            if (scene_distance(&set->shot, request->frame, x, y) >= 0)
                set_pixel(image, x, y, (x / 5 + y / 7) % 2 ? 0.1f : 0.75f);
}

/* Takes over the fixture. */
static void prepare(trial *self, gpu *gpu, video_fixture *set, int first, int last, int level)
{
    int direction = last < first ? -1 : 1;
    *self = (trial){set, {gpu, set->video, set->params}};
    self->key = clip_read_key(&self->clip, first, direction);
    self->walk = (clip_walk){&self->clip,
                             CLIP_ALONE,
                             &self->key,
                             first,
                             last,
                             direction,
                             {gpu, set->shot.width, set->shot.height}};
    self->frame = clip_read_coarse_frame(&self->clip, first, direction, level);
    self->level = level;
}

static void start(trial *self, void **state, video_fixture *set, int first, int last, int level)
{
    prepare(self, test_gpu(state), set, first, last, level);
    subject_start(&self->subject, &self->walk, &self->frame, level, NULL);
}

static void move_to(trial *self, clip_frame frame)
{
    clip_frame_release(self->clip.gpu, &self->frame);
    self->frame = frame;
}

static clip_frame read_frame(const trial *self, int number)
{
    return clip_read_coarse_frame(&self->clip, number, self->walk.direction, self->level);
}

static void step(trial *self, int count)
{
    for (int i = 0; i < count; i++) {
        clip_frame next = read_frame(self, self->frame.number + self->walk.direction);
        clip_motion motion = clip_find_motion(&self->clip, &next, &self->frame, false);
        subject_step(&self->subject, &next, &motion);
        clip_motion_release(self->clip.gpu, &motion);
        move_to(self, next);
    }
}

static void finish(trial *self)
{
    clip_state_release(&self->walk.state);
    clip_frame_release(self->clip.gpu, &self->frame);
    gpu_release(self->clip.gpu, &self->key.picture.texture);
    video_fixture_close(self->set);
}

static fsy_image picture_of(const trial *self, const gpu_texture *texture)
{
    return picture_of_texture(self->clip.gpu, texture);
}

/* The matte is on the right side of a half wherever the rim is more than `slack` pixels away, and
 * nine tenths of the rim are confident. */
static void expect_disc(const trial *self, float slack)
{
    fsy_image matte = picture_of(self, self->subject.matte);
    fsy_image confidence = picture_of(self, self->subject.confidence);
    int node = 1 << self->level, wrong = 0, rim = 0, confident = 0;
    for (int i = 0; i < matte.width * matte.height; i++) {
        float apart =
            scene_distance(&self->set->shot, self->frame.number, i % matte.width * node + node / 2,
                           i / matte.width * node + node / 2);
        wrong += fabsf(apart) > slack && (fsy_image_get(&matte, (size_t)i) > 0.5f) != (apart < 0);
        rim += fabsf(apart) < 1;
        confident += fabsf(apart) < 1 && fsy_image_get(&confidence, (size_t)i) > 0.5f;
    }
    assert_int_equal(wrong, 0);
    assert_in_range(10 * confident, 9 * rim, 10 * rim);
    assert_float_equal(fsy_image_get(&confidence, 0), 1, 0);
}

static void expect_nothing(const trial *self)
{
    fsy_image matte = picture_of(self, self->subject.matte);
    fsy_image confidence = picture_of(self, self->subject.confidence);
    for (size_t i = 0; i < fsy_image_bytes(&matte); i++)
        assert_true(fsy_image_get(&matte, i) == 0 && fsy_image_get(&confidence, i) == 1);
}

static video_fixture *inked(scene shot)
{
    video_fixture *set = video_fixture_open(shot);
    set->tamper = ink;
    return set;
}

static void an_inked_disc_is_found_and_followed_either_way(void **state)
{
    for (int first = 0; first <= STEPS; first += STEPS) {
        trial run;
        start(&run, state, inked(CROSSING), first, STEPS - first, 0);
        fsy_image at_key = picture_of(&run, run.subject.matte);
        expect_disc(&run, 1.5f);
        step(&run, STEPS);
        expect_disc(&run, 2);
        assert_true(pictures_equal(picture_of(&run, run.subject.key_matte), at_key));
        finish(&run);
    }
}

static void motion_alone_finds_it_with_keys_of_any_kind(void **state)
{
    for (int channels = 1; channels <= 4; channels++) {
        video_fixture *set = video_fixture_open(CROSSING);
        set->key_channels = channels;
        set->key_depth = set->frame_depth = (fsy_depth)(channels % 3);
        trial run;
        start(&run, state, set, 0, STEPS, 0);
        expect_disc(&run, 3);
        finish(&run);
    }
}

/* At the key, and at the last frame. */
static void expect_disc_throughout(void **state, video_fixture *set, float slack)
{
    trial run;
    start(&run, state, set, 0, STEPS, 0);
    expect_disc(&run, slack);
    step(&run, STEPS);
    expect_disc(&run, slack);
    finish(&run);
}

static void before_a_plain_wall_the_matte_is_exact(void **state)
{
    video_fixture *set = video_fixture_open(CROSSING);
    set->tamper = wall;
    expect_disc_throughout(state, set, 1);
}

static void the_outline_leaves_out_a_picture_on_the_wall(void **state)
{
    video_fixture *set = video_fixture_open(CROSSING);
    set->tamper = furnished_wall;
    expect_disc_throughout(state, set, 2);
}

static void a_subject_may_be_cut_off_by_the_frame(void **state)
{
    const scene rising = {200, 144, 1, .pan = {-1, 0}, .glide = {2, -3}, .radius = 30};
    trial run;
    start(&run, state, inked(rising), 18, 18 - STEPS, 0);
    expect_disc(&run, 2);
    finish(&run);
}

static void nodes_may_be_coarser_or_finer_than_the_scene(void **state)
{
    const scene large = {400, 288, 1, .pan = {-2, 1}, .glide = {4, -2}, .radius = 60};
    for (int level = 0; level <= 2; level += 2) {
        video_fixture *set = inked(large);
        set->params.preset = FSY_PRESET_FAST;
        trial run;
        start(&run, state, set, 0, STEPS, level);
        step(&run, 2);
        assert_int_equal(run.subject.matte->width, large.width >> level);
        expect_disc(&run, 4);
        finish(&run);
    }
}

static void what_moves_with_the_camera_is_no_subject_even_if_inked(void **state)
{
    for (int speed = 0; speed <= 2; speed += 2) {
        scene shot = CROSSING;
        shot.pan[0] = shot.glide[0] = (float)speed;
        shot.pan[1] = shot.glide[1] = 0;
        trial run;
        start(&run, state, inked(shot), 0, STEPS, 0);
        expect_nothing(&run);
        step(&run, 1);
        subject_restart(&run.subject, &run.frame, run.subject.confidence);
        expect_nothing(&run);
        finish(&run);
    }
}

static int farthest_read;

static void note_frame(const video_fixture *set, const fsy_request *request, fsy_image *image)
{
    farthest_read = max_int(farthest_read, request->frame);
    ink(set, request, image);
}

static void it_looks_no_further_than_it_says_or_the_walk_goes(void **state)
{
    const int lasts[] = {1, 4, 20};
    for (int i = 0; i < COUNT_OF(lasts); i++) {
        video_fixture *set = video_fixture_open(CROSSING);
        set->tamper = note_frame;
        farthest_read = 0;
        trial run;
        start(&run, state, set, 0, lasts[i], 0);
        assert_int_equal(farthest_read, min_int(lasts[i], SUBJECT_LOOK_AHEAD));
        expect_disc(&run, 1.5f);
        finish(&run);
    }
}

static void a_checkpoint_resumes_to_the_same_bytes(void **state)
{
    gpu *gpu = test_gpu(state);
    trial whole, resumed;
    start(&whole, state, inked(CROSSING), 0, STEPS, 0);
    step(&whole, 3);
    clip_saving saving = clip_begin_saving(&whole.walk.state, CLIP_CHECKPOINT, 0, 3);
    fsy_blob checkpoint = clip_end_saving(gpu, &saving);
    step(&whole, 2);
    start(&resumed, state, inked(CROSSING), 0, STEPS, 0);
    clip_restore(&resumed.walk.state, checkpoint, CLIP_CHECKPOINT, 0);
    move_to(&resumed, read_frame(&resumed, 3));
    step(&resumed, 2);
    for (int i = 0; i < whole.walk.state.count; i++)
        assert_null(whole.walk.state.rows[i].later);
    assert_true(pictures_equal(picture_of(&whole, whole.subject.matte),
                               picture_of(&resumed, resumed.subject.matte)));
    assert_true(pictures_equal(picture_of(&whole, whole.subject.confidence),
                               picture_of(&resumed, resumed.subject.confidence)));
    free((void *)checkpoint.bytes);
    finish(&whole);
    finish(&resumed);
}

static void a_restart_carries_on_from_a_given_matte(void **state)
{
    trial run;
    start(&run, state, inked(CROSSING), 0, STEPS, 0);
    move_to(&run, read_frame(&run, 12));
    gpu_texture *mask = clip_read_mask(&run.clip, 12, 1);
    subject_restart(&run.subject, &run.frame, mask);
    step(&run, 3);
    expect_disc(&run, 2);
    gpu_release(run.clip.gpu, &mask);
    finish(&run);
}

static void tiny_frames_have_no_subject(void **state)
{
    const int sizes[][2] = {{1, 1}, {2, 1}, {1, 37}, {9, 7}, {33, 31}};
    for (int i = 0; i < COUNT_OF(sizes); i++) {
        trial run;
        start(&run, state, video_fixture_open((scene){sizes[i][0], sizes[i][1], 1}), 0, STEPS, 0);
        step(&run, 1);
        expect_nothing(&run);
        finish(&run);
    }
}

/* A session warms up only once, so this has its own. */
static void a_warm_up_reads_no_frame_and_leaves_nothing(void **state)
{
    (void)state;
    fsy_session *session;
    assert_ok(fsy_open(NULL, &session));
    gpu *gpu = session->gpu;
    assert_ok(gpu_enter(gpu));
    video_fixture *set = video_fixture_open(CROSSING);
    set->tamper = note_frame;
    farthest_read = 0;
    trial run;
    prepare(&run, gpu, set, 0, STEPS, 0);
    bool warms_up = gpu_begin_warm_up(gpu);
    clip_motion motion = clip_find_motion(&run.clip, &run.frame, &run.frame, false);
    subject_start(&run.subject, &run.walk, &run.frame, 0, NULL);
    subject_step(&run.subject, &run.frame, &motion);
    gpu_end_warm_up(gpu);
    assert_int_equal(farthest_read, warms_up ? 0 : SUBJECT_LOOK_AHEAD);
    clip_motion_release(gpu, &motion);
    finish(&run);
    assert_ok(gpu_leave(gpu));
    assert_int_equal(gpu_resources(gpu)->textures_in_use, 0);
    fsy_close(session);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        in_both_stages(an_inked_disc_is_found_and_followed_either_way),
        in_fragment_stage(motion_alone_finds_it_with_keys_of_any_kind),
        in_both_stages(before_a_plain_wall_the_matte_is_exact),
        in_fragment_stage(the_outline_leaves_out_a_picture_on_the_wall),
        in_fragment_stage(a_subject_may_be_cut_off_by_the_frame),
        in_fragment_stage(nodes_may_be_coarser_or_finer_than_the_scene),
        in_both_stages(what_moves_with_the_camera_is_no_subject_even_if_inked),
        in_fragment_stage(it_looks_no_further_than_it_says_or_the_walk_goes),
        in_both_stages(a_checkpoint_resumes_to_the_same_bytes),
        in_fragment_stage(a_restart_carries_on_from_a_given_matte),
        in_both_stages(tiny_frames_have_no_subject),
        cmocka_unit_test(a_warm_up_reads_no_frame_and_leaves_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, free_pictures);
}
