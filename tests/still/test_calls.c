/* What the public interface promises around a synthesis: callbacks, reuse and refusals.
 * Each test has a session of its own, and no context is current between calls. */
#include "support/painting.h"

#include <math.h>
#include <string.h>

enum { SIDE = 24 };

#define with_session(test) cmocka_unit_test_setup_teardown(test, open_session, close_session)

static int open_session(void **state)
{
    return fsy_open(NULL, (fsy_session **)state) != FSY_OK;
}

static int close_session(void **state)
{
    fsy_close(*state);
    return 0;
}

typedef struct watcher {
    int reports, cancel_at; /* 0 for never */
    float fraction;
} watcher;

static void note_progress(void *user, float fraction)
{
    watcher *seen = user;
    assert_between(fraction, seen->fraction, 1);
    seen->fraction = fraction;
    seen->reports++;
}

static bool wants_to_cancel(void *user)
{
    const watcher *seen = user;
    return seen->reports + 1 == seen->cancel_at;
}

static fsy_params watched_by(watcher *seen)
{
    fsy_params params = fsy_default_params();
    params.callbacks = (fsy_callbacks){note_progress, wants_to_cancel, seen};
    return params;
}

static void progress_rises_to_1(void **state)
{
    fsy_guide guide;
    fsy_job job = cloud_job(&guide, SIDE);
    for (int i = 0; i < 3; i++) {
        watcher seen = {0};
        fsy_params params = watched_by(&seen);
        if (i == 1)
            params.effort.rounds = 0;
        if (i == 2) {
            job.initial = guide.target;
            job.target_mask = picture_mask(guide.target.width, guide.target.height, (rect){0});
        }
        paint(*state, &job, &params);
        assert_near(seen.fraction, 1, 0);
        assert_between(seen.reports, i == 0 ? 10 : 1, INFINITY);
    }
}

static void a_cancelled_job_leaves_nothing_behind(void **state)
{
    fsy_guide guide;
    fsy_job job = cloud_job(&guide, SIDE);
    watcher whole = {0};
    fsy_params params = watched_by(&whole);
    fsy_image expected = paint(*state, &job, &params).image;
    job.source_id = 1;
    const int moments[] = {1, whole.reports / 2, whole.reports};
    for (int i = 0; i < COUNT_OF(moments); i++) {
        watcher seen = {.cancel_at = moments[i]};
        params = watched_by(&seen);
        fsy_result result = fsy_default_result();
        assert_fails(fsy_synthesize(*state, &job, &params, &result), FSY_CANCELLED, "cancelled");
        assert_int_equal(seen.reports, moments[i] - 1);
        assert_null(result.image.pixels);
        assert_int_equal(fsy_session_resources(*state)->textures_in_use, 0);
        assert_true(pictures_equal(paint(*state, &job, NULL).image, expected));
    }
}

static void a_second_job_of_the_same_size_compiles_and_allocates_nothing(void **state)
{
    fsy_guide guide;
    fsy_job job = cloud_job(&guide, SIDE);
    paint(*state, &job, NULL);
    fsy_resources first = *fsy_session_resources(*state);
    assert_true(first.programs_built > 0 && first.allocations > 0);
    job.style = picture_noise(job.style.width, job.style.height, 3, FSY_U8, 1);
    guide.weight = 7;
    paint(*state, &job, NULL);
    assert_memory_equal(fsy_session_resources(*state), &first, sizeof first);
}

static void a_source_is_kept_only_while_its_number_stays(void **state)
{
    fsy_guide guide;
    fsy_job job = cloud_job(&guide, SIDE), other = job;
    other.style = picture_noise(job.style.width, job.style.height, 3, FSY_U8, 1);
    fsy_image expected = paint(*state, &job, NULL).image;
    fsy_image expected_other = paint(*state, &other, NULL).image;
    job.source_id = other.source_id = 1;
    assert_true(pictures_equal(paint(*state, &job, NULL).image, expected));
    /* The broken promise shows that the style was not read again. */
    assert_true(pictures_equal(paint(*state, &other, NULL).image, expected));
    other.source_id = 2;
    assert_true(pictures_equal(paint(*state, &other, NULL).image, expected_other));
    job.source_id = 0;
    assert_true(pictures_equal(paint(*state, &job, NULL).image, expected));
    assert_int_equal(fsy_session_resources(*state)->textures_in_use, 0);
}

static void the_result_may_go_to_the_callers_pixels(void **state)
{
    fsy_guide guide;
    fsy_job job = cloud_job(&guide, SIDE);
    fsy_image expected = paint(*state, &job, NULL).image;
    fsy_result result = fsy_default_result();
    result.image = picture_blank(SIDE, SIDE, 3, FSY_U8);
    assert_fails(fsy_synthesize(*state, &job, NULL, &result), FSY_BAD_ARGUMENT, "is 24x24");
    result.image = picture_at_depth(expected, FSY_U16);
    assert_fails(fsy_synthesize(*state, &job, NULL, &result), FSY_BAD_ARGUMENT, "16 bits");
    result.image = guide.target;
    assert_ok(fsy_synthesize(*state, &job, NULL, &result));
    assert_true(pictures_equal(guide.target, expected));
}

static fsy_image painted_with(fsy_options options, const fsy_job *job)
{
    fsy_session *session;
    assert_ok(fsy_open(&options, &session));
    assert_true(!options.plain_gl33 || !fsy_device(session)->has_compute);
    fsy_image image = paint(session, job, NULL).image;
    fsy_close(session);
    return image;
}

static void plain_gl_3_3_gives_the_same_picture(void **state)
{
    (void)state;
    fsy_guide guide;
    fsy_job job = cloud_job(&guide, SIDE);
    fsy_options options = fsy_default_options();
    options.stage = FSY_STAGE_FRAGMENT;
    fsy_image usual = painted_with(options, &job);
    options.plain_gl33 = true;
    assert_true(pictures_equal(painted_with(options, &job), usual));
}

/* Makes a change to a sound `job`, `guide` and `params`, which must then be refused. */
#define assert_refused(words, change)                                                              \
    do {                                                                                           \
        fsy_guide guide;                                                                           \
        fsy_job job = cloud_job(&guide, SIDE);                                                     \
        fsy_params params = fsy_default_params();                                                  \
        (change);                                                                                  \
        assert_both_calls_refuse(*state, &job, &params, words);                                    \
    } while (0)

static void assert_both_calls_refuse(fsy_session *session, const fsy_job *job,
                                     const fsy_params *params, const char *words)
{
    fsy_result result = fsy_default_result();
    assert_fails(fsy_check_job(job, params), FSY_BAD_ARGUMENT, words);
    assert_fails(fsy_synthesize(session, job, params, &result), FSY_BAD_ARGUMENT, words);
    assert_null(result.image.pixels);
}

static fsy_image with_a_nan(fsy_image image)
{
    image = picture_at_depth(image, FSY_F32);
    put_sample(image, 3, 2, 1, NAN);
    return image;
}

static void bad_pictures_are_refused_with_the_cause(void **state)
{
    fsy_image wide = picture_blank(SIDE, SIDE - 2, FSY_MAX_GUIDE_CHANNELS + 1, FSY_U8);
    fsy_image white = picture_mask(SIDE, SIDE - 2, image_rect(&wide));
    assert_refused("the style is missing", job.style.pixels = NULL);
    assert_refused("the style is 0x22", job.style.width = 0);
    assert_refused("the limit is", job.style.width = FSY_MAX_SIDE + 1);
    assert_refused("unknown depth", job.style.depth = (fsy_depth)7);
    assert_refused("25 channels; the most is 8", job.style = wide);
    assert_refused("25 channels in all", guide.source = guide.target = wide);
    assert_refused("NaN or infinite value at x 3, y 2", guide.target = with_a_nan(guide.target));
    assert_refused("is 27x24, but the style is 24x22", guide.source = guide.target);
    assert_refused("but its source has 1", guide.source = white);
    assert_refused("guide 1 is missing", guide.target = (fsy_image){0});
    assert_refused("the modulation of guide 1 is 24x22", guide.modulation = white);
    assert_refused("use 1 or the guide's 3", guide.modulation = wide);
    assert_refused("no guide", job.guide_count = 0);
    assert_refused("but has none", job.guides = NULL);
    assert_refused("no whole 5x5 patch", job.source_mask = white);
    assert_refused("the source mask is 27x24", job.source_mask = guide.target);
    assert_refused("go together", job.initial = guide.target);
    assert_refused("the initial image is 24x22", job.initial = job.target_mask = job.style);
    assert_refused("channels and depth", job.initial = job.target_mask = white);
}

static void bad_numbers_are_refused_with_the_cause(void **state)
{
    assert_refused("the weight of guide 1 is -1", guide.weight = -1);
    assert_refused("the weight of the style is inf", job.style_weight = INFINITY);
    assert_refused("the uniformity is", params.uniformity = NAN);
    assert_refused("the patch size is 4", params.patch_size = 4);
    assert_refused("the patch size is 1", params.patch_size = 1);
    assert_refused("the patch size is 65", params.patch_size = FSY_MAX_PATCH_SIZE + 2);
    assert_refused("too small for a patch size of 23", params.patch_size = 23);
    assert_refused("-1 pyramid levels", params.levels = -1);
    assert_refused("0 pyramid levels", params.level_efforts = &params.effort);
    assert_refused("-1 rounds", params.effort.rounds = -1);
    assert_refused("1001 searches", params.effort.searches = FSY_MAX_EFFORT + 1);
    assert_refused("stop threshold", params.effort.stop_threshold = -1);
    assert_refused("vote mode", params.vote = (fsy_vote)2);
    assert_refused("preset", params.preset = (fsy_preset)-1);
    assert_refused("0 rotations", job.rotations = 0);
    assert_both_calls_refuse(*state, NULL, NULL, "the style is missing");
    assert_fails(fsy_synthesize(NULL, NULL, NULL, NULL), FSY_BAD_ARGUMENT, "needs a session");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        with_session(progress_rises_to_1),
        with_session(a_cancelled_job_leaves_nothing_behind),
        with_session(a_second_job_of_the_same_size_compiles_and_allocates_nothing),
        with_session(a_source_is_kept_only_while_its_number_stays),
        with_session(the_result_may_go_to_the_callers_pixels),
        cmocka_unit_test(plain_gl_3_3_gives_the_same_picture),
        with_session(bad_pictures_are_refused_with_the_cause),
        with_session(bad_numbers_are_refused_with_the_cause),
    };
    return cmocka_run_group_tests(tests, NULL, free_pictures);
}
