/* Source and target masks, tiles, and turned and flipped copies, through the whole engine. */
#include "support/painting.h"

#include <math.h>
#include <string.h>

enum { PATCH = 5 };

static fsy_job free_job(fsy_image style, int width, int height)
{
    fsy_job job = job_of(style, NULL);
    job.width = width;
    job.height = height;
    return job;
}

static rect random_rect(uint32_t *luck, fsy_image within, int least, int most)
{
    rect drawn;
    drawn.width = draw_between(luck, least, min_int(most, within.width));
    drawn.height = draw_between(luck, least, min_int(most, within.height));
    drawn.x = draw_between(luck, 0, within.width - drawn.width);
    drawn.y = draw_between(luck, 0, within.height - drawn.height);
    return drawn;
}

/* Blots on a clear source, or else one small clearing. Some patch is always left. */
static fsy_image random_exclusion(uint32_t *luck, fsy_image style, int patch_size, bool is_scarce)
{
    fsy_image mask =
        picture_mask(style.width, style.height, is_scarce ? image_rect(&style) : (rect){0});
    for (int i = 0; i < 4; i++)
        picture_fill(mask, random_rect(luck, mask, 1, 9), 1);
    picture_fill(mask, random_rect(luck, mask, patch_size, draw_between(luck, patch_size, 26)), 0);
    return mask;
}

static fsy_image with_marked_pixels_set(fsy_image image, fsy_image mask, float value)
{
    fsy_image copy = picture_part(image, image_rect(&image));
    FOR_EACH_PIXEL (x, y, copy)
        if (sample_at(mask, x, y, 0) > 0)
            picture_fill(copy, (rect){x, y, 1, 1}, value);
    return copy;
}

/* Had any level of the search read an excluded pixel, its colour would have changed the outcome.
 * The quilt that starts a job without guides may look at them, though it copies none. */
static painting paint_ignoring_excluded(void **state, fsy_job job, const fsy_params *params)
{
    fsy_image other_style = with_marked_pixels_set(job.style, job.source_mask, 1);
    painting made = paint(*state, &job, params);
    job.style = other_style;
    if (job.guide_count > 0)
        assert_true(pictures_equal(paint(*state, &job, params).image, made.image));
    return made;
}

static void no_excluded_pixel_is_ever_used(void **state)
{
    uint32_t luck = 1;
    for (uint32_t i = 0; i < 24; i++) {
        int side = draw_between(&luck, 12, 60);
        fsy_guide guide;
        fsy_job job = cloud_job(&guide, side);
        if (i % 4 == 3)
            job = free_job(job.style, side + 5, side);
        fsy_params params = fsy_default_params();
        params.patch_size = i % 2 ? 3 : PATCH;
        params.effort.rounds = i % 5 == 0 ? 0 : 1;
        job.source_mask = random_exclusion(&luck, job.style, params.patch_size, i % 3 == 0);
        assert_made_of_allowed_patches(&job, paint_ignoring_excluded(state, job, &params),
                                       params.patch_size);
    }
}

static void turned_copies_use_no_excluded_pixel_either(void **state)
{
    uint32_t luck = 2;
    for (uint32_t i = 0; i < 8; i++) {
        fsy_guide guide;
        fsy_job job = cloud_job(&guide, draw_between(&luck, 12, 50));
        job.rotations = i % 2 ? 3 : 8;
        job.mirror = i % 2;
        fsy_params params = fsy_default_params();
        params.patch_size = 3;
        params.effort.rounds = 1;
        job.source_mask = random_exclusion(&luck, job.style, 3, i % 3 == 0);
        painting made = paint_ignoring_excluded(state, job, &params);
        FOR_EACH_PIXEL (x, y, made.field) {
            spot match = twin_match(made.field, (spot){x, y});
            assert_between(match.x, 0, job.style.width - 1);
            assert_between(match.y, 0, job.style.height - 1);
            assert_true(sample_at(job.source_mask, match.x, match.y, 0) == 0);
        }
    }
}

static void nothing_around_the_copies_is_used(void **state)
{
    fsy_job job = free_job(picture_blank(31, 17, 3, FSY_U8), 40, 40);
    picture_fill(job.style, image_rect(&job.style), 0.25f);
    job.rotations = 8;
    fsy_params params = fsy_default_params();
    params.patch_size = 3;
    fsy_image flat = picture_blank(40, 40, 3, FSY_U8);
    picture_fill(flat, image_rect(&flat), 0.25f);
    assert_true(pictures_equal(paint(*state, &job, &params).image, flat));
}

static fsy_image quarter_turned(fsy_image square, bool flipped)
{
    fsy_image turned = picture_part(square, image_rect(&square));
    FOR_EACH_PIXEL (x, y, turned)
        for (int c = 0; c < 3; c++)
            put_sample(turned, x, y, c,
                       sample_at(square, y, flipped ? x : square.width - 1 - x, c));
    return turned;
}

static double distance_from_turned_style(void **state, bool flipped, int rotations, bool mirror)
{
    const rect middle = {5, 5, 22, 22};
    fsy_image source = picture_clouds(32, 32, 2);
    fsy_guide guide = {source, quarter_turned(source, flipped), .weight = 100};
    fsy_job job = job_of(picture_clouds(32, 32, 1), &guide);
    job.rotations = rotations;
    job.mirror = mirror;
    job.source_mask = picture_mask(32, 32, (rect){0});
    fsy_params params = fsy_default_params();
    params.uniformity = 0;
    return picture_distance(picture_part(paint(*state, &job, &params).image, middle),
                            picture_part(quarter_turned(job.style, flipped), middle));
}

static void a_turned_guide_is_met_only_by_the_right_copy(void **state)
{
    assert_between(distance_from_turned_style(state, false, 4, false), 0, 0.5);
    assert_between(distance_from_turned_style(state, true, 4, true), 0, 0.5);
    assert_between(distance_from_turned_style(state, false, 1, false), 3, INFINITY);
    assert_between(distance_from_turned_style(state, true, 4, false), 3, INFINITY);
}

static fsy_job masked_job(fsy_image style, fsy_image initial, rect wanted)
{
    fsy_job job = job_of(style, NULL);
    job.initial = initial;
    job.target_mask = picture_mask(initial.width, initial.height, wanted);
    return job;
}

static void unmarked_pixels_keep_their_bytes_at_every_depth(void **state)
{
    fsy_params params = one_level(3);
    params.effort.rounds = 1;
    for (fsy_depth depth = FSY_U8; depth <= FSY_F32; depth++) {
        fsy_job job = masked_job(picture_noise(17, 15, 3, depth, 1),
                                 picture_noise(41, 35, 3, depth, 2), (rect){20, 9, 7, 5});
        picture_fill(job.target_mask, (rect){40, 20, 1, 1}, 1);
        put_sample(job.initial, 19, 9, 0, -1234.5);
        job.blend_seam = depth == FSY_F32;
        painting made = paint(*state, &job, &params);
        FOR_EACH_PIXEL (x, y, made.image) {
            bool is_kept = sample_at(job.target_mask, x, y, 0) == 0;
            assert_int_equal(memcmp(image_pixel(&made.image, x, y), image_pixel(&job.initial, x, y),
                                    3 * depth_bytes(depth)) == 0,
                             is_kept);
            assert_int_equal(twin_match(made.field, (spot){x, y}).x == FSY_NO_MATCH, is_kept);
            assert_int_equal(sample_at(made.error, x, y, 0) == 0, is_kept);
        }
    }
}

static void an_empty_target_mask_returns_the_initial_image(void **state)
{
    fsy_job job = masked_job(picture_clouds(20, 20, 1), picture_clouds(9, 30, 2), (rect){0});
    assert_true(pictures_equal(paint(*state, &job, NULL).image, job.initial));
}

static void guides_line_up_with_a_marked_region(void **state)
{
    const rect wanted = {41, 30, 9, 11};
    fsy_image ramps = picture_ramps(70, 60), style = picture_clouds(70, 60, 1);
    fsy_job job = masked_job(style, picture_clouds(70, 60, 2), wanted);
    job.guides = &(fsy_guide){ramps, ramps, .weight = 1e5f};
    job.guide_count = 1;
    fsy_params params = one_level(PATCH);
    assert_true(pictures_equal(picture_part(paint(*state, &job, &params).image, wanted),
                               picture_part(style, wanted)));
}

static void work_follows_the_marked_region(void **state)
{
    (void)state;
    fsy_options options = fsy_default_options();
    options.profile = true;
    fsy_session *session;
    assert_ok(fsy_open(&options, &session));
    fsy_params params = fsy_default_params();
    params.patch_size = 3;
    params.preset = FSY_PRESET_FAST;
    double totals[2];
    for (int i = 0; i < 2; i++) {
        int side = i ? 640 : 64;
        fsy_job job = masked_job(picture_clouds(30, 30, 1), picture_blank(side, side, 3, FSY_U8),
                                 (rect){side / 2, side / 2, 2, 2});
        paint(session, &job, &params);
        totals[i] = pass_timing(session, "propagate").megapixels;
    }
    fsy_close(session);
    assert_between((totals[1] - totals[0]) / totals[0], 0.9, 1.1);
}

static void a_blended_seam_takes_on_the_brightness_around_it(void **state)
{
    fsy_image dark = picture_blank(20, 20, 3, FSY_U8), light = picture_blank(37, 31, 3, FSY_U8);
    picture_fill(dark, image_rect(&dark), 0.2f);
    picture_fill(light, image_rect(&light), 0.6f);
    fsy_job job = masked_job(dark, light, (rect){9, 8, 17, 13});
    fsy_params params = one_level(3);
    assert_near(sample_at(paint(*state, &job, &params).image, 15, 15, 0), 0.2, 1e-6);
    job.blend_seam = true;
    assert_pictures_agree(paint(*state, &job, &params).image, light, 1.01 / 255);
}

static void a_tile_wraps_around(void **state)
{
    fsy_job job = free_job(picture_clouds(48, 48, 1), 67, 53);
    fsy_params params = fsy_default_params();
    params.patch_size = 3;
    assert_between(picture_seam(paint(*state, &job, &params).image), 1.3, INFINITY);
    job.tile = true;
    painting made = paint(*state, &job, &params);
    assert_made_of_allowed_patches(&job, made, params.patch_size);
    assert_between(picture_seam(made.image), 0, 1.1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        in_fragment_stage(no_excluded_pixel_is_ever_used),
        in_fragment_stage(turned_copies_use_no_excluded_pixel_either),
        in_fragment_stage(nothing_around_the_copies_is_used),
        in_fragment_stage(a_turned_guide_is_met_only_by_the_right_copy),
        in_fragment_stage(unmarked_pixels_keep_their_bytes_at_every_depth),
        in_fragment_stage(an_empty_target_mask_returns_the_initial_image),
        in_fragment_stage(guides_line_up_with_a_marked_region),
        cmocka_unit_test(work_follows_the_marked_region),
        in_fragment_stage(a_blended_seam_takes_on_the_brightness_around_it),
        in_fragment_stage(a_tile_wraps_around),
    };
    return cmocka_run_group_tests(tests, NULL, free_pictures);
}
