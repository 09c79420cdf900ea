#include "clip/settings.h"

#include "support/video_fixture.h"

#include <math.h>

/* Stored frames and checkpoints hold these numbers. They were taken from a library that hashed each
 * field's offset, and are never to be made again. */
static void each_setting_keeps_the_hash_that_stored_work_has(void **state)
{
    (void)state;
    fsy_video_params params = fsy_default_video_params();
    params.seed = 7;
    assert_int_equal(fsy_digest_params(&params).hash, 0);
    params.is_draft = true;
    assert_int_equal(fsy_digest_params(&params).hash, 0x1d3b6054c9eaf755u);
    params.camera = FSY_CAMERA_LOCKED;
    assert_int_equal(fsy_digest_params(&params).hash, 0x79a453d2a013d8d4u);
    params.grow = 3;
    assert_int_equal(fsy_digest_params(&params).hash, 0x28226a5e42eedd83u);
    params.strength = 0.5f;
    assert_int_equal(fsy_digest_params(&params).hash, 0xb3aeccc8d59944c6u);
    params.window = 9;
    assert_int_equal(fsy_digest_params(&params).hash, 0x2e1b5fb3eaf7dafbu);
    params.keeps_luma = true;
    assert_int_equal(fsy_digest_params(&params).hash, 0xf178a2b4d363878au);
    params.relight = 0;
    assert_int_equal(fsy_digest_params(&params).hash, 0x07b261e09bbcc7deu);
    params.passes = 5;
    assert_int_equal(fsy_digest_params(&params).hash, 0xaf1e7b7235b7ce63u);
    params.cuts_out = true;
    assert_int_equal(fsy_digest_params(&params).hash, 0x588442260ab187d6u);
    params.objects[7] = 0xff00;
    assert_int_equal(fsy_digest_params(&params).hash, 0xa46650746c6d9d7bu);
    params.objects[0] = 0xffffff;
    assert_int_equal(fsy_digest_params(&params).hash, 0xbc00322395371a8eu);
    params.resizes_frames = true;
    assert_int_equal(fsy_digest_params(&params).hash, 0xb1f8ca5b47d20a0fu);
}

static void the_first_settings_keep_their_order(void **state)
{
    (void)state;
    fsy_video_params params = fsy_default_video_params();
    params.preset = FSY_PRESET_BEST;
    params.edge_weight = 0.25f;
    params.mask_weight = 11;
    params.seed = 7;
    const double expected[] = {2, 1, 12, 2, 0.25, 0.5, 11, 3500, 5, 7};
    fsy_digest digest = fsy_digest_params(&params);
    assert_int_equal(sizeof digest.values, sizeof expected);
    assert_memory_equal(digest.values, expected, sizeof expected);
}

static void the_listed_weights_are_those_of_the_style_and_five_guides(void **state)
{
    (void)state;
    const fsy_video_params params = fsy_default_video_params();
    int count = 0;
    for (const fsy_weight *weight; (weight = fsy_video_weight(count)); count++)
        assert_true(*(const float *)((const char *)&params + weight->offset) > 0);
    assert_int_equal(count, 6);
    assert_null(fsy_video_weight(-1));
}

#define assert_refused(change, words)                                                              \
    do {                                                                                           \
        fsy_video_params params = fsy_default_video_params();                                      \
        change;                                                                                    \
        assert_fails(clip_check_settings(&params), FSY_BAD_ARGUMENT, words);                       \
    } while (0)

static void a_setting_out_of_range_is_named(void **state)
{
    (void)state;
    assert_refused(params.guide_weights[2] = -1, "the guide 2 weight is -1");
    assert_refused(params.uniformity = INFINITY, "the uniformity is inf");
    assert_refused(params.relight = 2, "relight is 2; use 0 to 1");
    assert_refused(params.relight = NAN, "relight is");
    assert_refused(params.window = 0, "the window is 0; use 1 to");
    assert_refused(params.grow = FSY_MAX_GROW + 1, "growth of the masks");
    assert_refused(params.camera = FSY_CAMERA_LOCKED + 1, "camera is 2");
    assert_refused(params.camera = -1, "camera is -1");
}

static void a_setting_is_idle_if_it_is_changed_and_not_read(void **state)
{
    (void)state;
    fsy_video_params params = fsy_default_video_params();
    params.seed = 3;
    assert_int_equal(clip_find_idle_setting(&params, 0), -1);
    params.window = 3;
    assert_int_equal(clip_find_idle_setting(&params, CLIP_DEFLICKER_SETTINGS), -1);
    assert_int_equal(clip_find_idle_setting(&params, CLIP_SEARCH_SETTINGS),
                     offsetof(fsy_video_params, window));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_setting_keeps_the_hash_that_stored_work_has),
        cmocka_unit_test(the_first_settings_keep_their_order),
        cmocka_unit_test(the_listed_weights_are_those_of_the_style_and_five_guides),
        cmocka_unit_test(a_setting_out_of_range_is_named),
        cmocka_unit_test(a_setting_is_idle_if_it_is_changed_and_not_read),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
