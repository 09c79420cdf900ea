/* Cuts, flashes and dissolves, through the public interface. */
#include "support/device.h"
#include "support/scene.h"

#include <limits.h>
#include <math.h>
#include <string.h>

enum { SEEDS = 4, FIRST_NUMBER = 100 };

static const scene SHOT = {131, 97, .pan = {2.4f, -1.3f}, .glide = {-4, 2}, .radius = 22};

/* Takes over the frames. */
static bool is_cut(fsy_image before, fsy_image after)
{
    fsy_thumbnail small_before, small_after;
    assert_ok(fsy_make_thumbnail(&before, &small_before));
    assert_ok(fsy_make_thumbnail(&after, &small_after));
    fsy_image_free(&before);
    fsy_image_free(&after);
    return fsy_measure_cut(&small_before, &small_after) > FSY_CUT_THRESHOLD;
}

static fsy_image letterboxed(fsy_image frame)
{
    size_t bytes = fsy_image_bytes(&frame), bar = bytes / (size_t)frame.height * 17;
    memset(frame.pixels, 0, bar);
    memset((char *)frame.pixels + bytes - bar, 0, bar);
    return frame;
}

static void cuts_are_told_from_motion_and_exposure(void **state)
{
    (void)state;
    for (uint32_t seed = 0; seed < 8; seed++) {
        scene shot = SHOT, next = SHOT;
        shot.seed = seed;
        next.seed = seed + 1;
        assert_false(is_cut(scene_film(&shot, 0), scene_film(&shot, 1)));
        assert_false(is_cut(scene_film(&shot, 0), scene_film(&shot, 3)));
        assert_false(is_cut(scene_film(&shot, 0), scene_expose(scene_film(&shot, 1), 0.5f, 0.1f)));
        assert_false(is_cut(letterboxed(scene_film(&shot, 0)), letterboxed(scene_film(&shot, 1))));
        assert_true(is_cut(scene_film(&shot, 0), scene_film(&next, 1)));
        assert_true(is_cut(letterboxed(scene_film(&shot, 0)), letterboxed(scene_film(&next, 1))));
        assert_true(is_cut(scene_film(&shot, 0), scene_expose(scene_film(&shot, 1), 0, 0)));
    }
    assert_false(
        is_cut(scene_expose(scene_film(&SHOT, 0), 0, 0), scene_expose(scene_film(&SHOT, 1), 0, 0)));
}

/* Two shots, of which the second takes over at frame `change`. */
typedef struct edit {
    int length, change;
    int mixed;      /* frames from `change` on that show both */
    float pan;      /* in pixels a frame, if not the usual */
    float gains[8]; /* of frames 3 and on, if not 0 */
    bool to_black;
} edit;

static fsy_thumbnail edited_frame(const edit *plan, uint32_t seed, int frame)
{
    scene shot = SHOT;
    shot.pan[0] = plan->pan ? plan->pan : 0.25f;
    shot.glide[0] = shot.glide[1] = 0.25f;
    shot.radius = 14;
    shot.seed = seed;
    scene next = shot;
    next.seed = seed + SEEDS;
    float share = plan->change ? (float)(frame - plan->change + 1) / (float)(plan->mixed + 1) : 0;
    share = fminf(fmaxf(share, 0), 1);
    fsy_image picture = scene_film(&shot, frame), other = scene_film(&next, frame);
    for (size_t i = 0; i < fsy_image_bytes(&picture); i++)
        fsy_image_set(&picture, i,
                      (1 - share) * fsy_image_get(&picture, i) +
                          (plan->to_black ? 0 : share * fsy_image_get(&other, i)));
    if (frame >= 3 && frame < 3 + COUNT_OF(plan->gains) && plan->gains[frame - 3])
        scene_expose(picture, plan->gains[frame - 3], 0);
    fsy_thumbnail thumbnail;
    assert_ok(fsy_make_thumbnail(&picture, &thumbnail));
    fsy_image_free(&picture);
    fsy_image_free(&other);
    return thumbnail;
}

/* Exactly one transition, within `slack` frames of `expected`, or none if that is NULL. */
static void expect_found(edit plan, const fsy_transition *expected, int slack)
{
    for (uint32_t seed = 0; seed < SEEDS; seed++) {
        fsy_cut_finder *finder;
        assert_ok(fsy_cut_finder_open(FIRST_NUMBER, FSY_CUT_THRESHOLD, &finder));
        for (int frame = 0; frame < plan.length; frame++) {
            fsy_thumbnail thumbnail = edited_frame(&plan, seed, frame);
            assert_ok(fsy_cut_finder_add(finder, &thumbnail));
        }
        assert_null(fsy_cut_finder_result(finder, expected ? 1 : 0));
        if (expected) {
            const fsy_transition *found = fsy_cut_finder_result(finder, 0);
            assert_non_null(found);
            assert_int_equal(found->kind, expected->kind);
            assert_in_range(found->first - FIRST_NUMBER, expected->first - slack,
                            expected->first + slack);
            assert_in_range(found->last - FIRST_NUMBER, expected->last - slack,
                            expected->last + slack);
        }
        fsy_cut_finder_close(finder);
    }
}

static void a_cut_is_found_in_calm_and_in_fast_footage(void **state)
{
    (void)state;
    expect_found((edit){6, .change = 3}, &(fsy_transition){FSY_TRANSITION_CUT, 3, 3}, 0);
    expect_found((edit){6, .change = 3, .pan = 45}, &(fsy_transition){FSY_TRANSITION_CUT, 3, 3}, 0);
    expect_found((edit){2, .change = 1}, &(fsy_transition){FSY_TRANSITION_CUT, 1, 1}, 0);
}

static void a_fast_pan_is_no_cut(void **state)
{
    (void)state;
    expect_found((edit){8, .pan = 45}, NULL, 0);
}

static void a_flash_is_no_cut(void **state)
{
    (void)state;
    expect_found((edit){7, .gains = {99}}, NULL, 0);
    expect_found((edit){9, .gains = {99, 99, 99}}, NULL, 0);
    expect_found((edit){9, .gains = {99, 3, 1.5f}}, NULL, 0);
    expect_found((edit){11, .gains = {2, 2, 2, 2, 2, 2}}, NULL, 0);
}

static void a_cut_under_a_flash_is_one_cut(void **state)
{
    (void)state;
    expect_found((edit){8, .change = 4, .gains = {99, 99}},
                 &(fsy_transition){FSY_TRANSITION_CUT, 5, 5}, 0);
}

static void dissolves_and_fades_are_named(void **state)
{
    (void)state;
    expect_found((edit){14, .change = 4, .mixed = 6},
                 &(fsy_transition){FSY_TRANSITION_DISSOLVE, 4, 9}, 1);
    expect_found((edit){64, .change = 35, .mixed = 24},
                 &(fsy_transition){FSY_TRANSITION_DISSOLVE, 35, 58}, 3);
    expect_found((edit){20, .change = 4, .mixed = 12, .to_black = true},
                 &(fsy_transition){FSY_TRANSITION_DISSOLVE, 4, 15}, 2);
}

/* Each digit is a frame's brightness in eighths. The scene changes at `change`. */
static void expect_cuts_in_fade(const char *eighths, int change, int least, int most)
{
    for (uint32_t seed = 0; seed < SEEDS; seed++) {
        fsy_cut_finder *finder;
        assert_ok(fsy_cut_finder_open(0, FSY_CUT_THRESHOLD, &finder));
        for (int frame = 0; eighths[frame]; frame++) {
            fsy_thumbnail thumbnail = edited_frame(&(edit){.change = change}, seed, frame);
            uint8_t *samples = (uint8_t *)thumbnail.rgb;
            for (size_t i = 0; i < sizeof thumbnail.rgb; i++)
                samples[i] = (uint8_t)(samples[i] * (eighths[frame] - '0') / 8);
            assert_ok(fsy_cut_finder_add(finder, &thumbnail));
        }
        int count = 0;
        const fsy_transition *found;
        for (int i = 0; (found = fsy_cut_finder_result(finder, i)); i++) {
            if (found->kind == FSY_TRANSITION_CUT) {
                assert_in_range(found->first, least, most);
                count++;
            }
        }
        if (count != (most > 0))
            fail_msg("%s has %d cuts with seed %u", eighths, count, seed);
        fsy_cut_finder_close(finder);
    }
}

static void blank_frames_stay_with_the_picture_that_fades(void **state)
{
    (void)state;
    expect_cuts_in_fade("01234567888", 0, 0, 0);
    expect_cuts_in_fade("00002468888", 0, 0, 0);
    expect_cuts_in_fade("0488", 0, 0, 0);
    expect_cuts_in_fade("00148888", 0, 0, 0);
    expect_cuts_in_fade("88875000", 0, 0, 0);
    expect_cuts_in_fade("0008888", 0, 3, 3);
    expect_cuts_in_fade("88864200000", 0, 0, 0);
    expect_cuts_in_fade("88876543210", 0, 0, 0);
    expect_cuts_in_fade("8886420000246888", 8, 10, 10);
    expect_cuts_in_fade("8884100288888", 6, 7, 8);
    expect_cuts_in_fade("88864202468888", 6, 7, 7);
    expect_cuts_in_fade("8886420000888", 8, 10, 10);
    expect_cuts_in_fade("8880000246888", 5, 3, 3);
}

static void a_light_that_dims_is_no_dissolve(void **state)
{
    (void)state;
    expect_found((edit){11, .pan = 20, .gains = {0.9f, 0.8f, 0.7f, 0.6f, 0.5f, 0.4f, 0.3f, 0.3f}},
                 NULL, 0);
}

static void bad_arguments_are_refused(void **state)
{
    (void)state;
    fsy_cut_finder *finder;
    assert_fails(fsy_cut_finder_open(0, NAN, &finder), FSY_BAD_ARGUMENT, "threshold");
    assert_null(fsy_cut_finder_result(finder, 0));
    assert_ok(fsy_cut_finder_open(INT_MAX, FSY_CUT_THRESHOLD, &finder));
    assert_fails(fsy_cut_finder_add(finder, NULL), FSY_BAD_ARGUMENT, "thumbnail");
    assert_ok(fsy_cut_finder_add(finder, &(fsy_thumbnail){0}));
    assert_fails(fsy_cut_finder_add(finder, &(fsy_thumbnail){0}), FSY_BAD_ARGUMENT,
                 "frame numbers");
    fsy_cut_finder_close(finder);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(cuts_are_told_from_motion_and_exposure),
        cmocka_unit_test(a_cut_is_found_in_calm_and_in_fast_footage),
        cmocka_unit_test(a_fast_pan_is_no_cut),
        cmocka_unit_test(a_flash_is_no_cut),
        cmocka_unit_test(a_cut_under_a_flash_is_one_cut),
        cmocka_unit_test(dissolves_and_fades_are_named),
        cmocka_unit_test(blank_frames_stay_with_the_picture_that_fades),
        cmocka_unit_test(a_light_that_dims_is_no_dissolve),
        cmocka_unit_test(bad_arguments_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
