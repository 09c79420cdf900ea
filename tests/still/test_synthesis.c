/* The whole engine on small jobs: known answers, and what each setting must do. */
#include "support/painting.h"

#include <math.h>

enum { PATCH = 5, SIDE = 48 };
#define DOMINANT 1e4f

static const rect WINDOW = {7, 4, 35, 33};

static fsy_image without_border(fsy_image image, int margin)
{
    return picture_part(
        image, (rect){margin, margin, image.width - 2 * margin, image.height - 2 * margin});
}

/* The target is a window on the source, so the answer is that window on the style. Patches that
 * reach past the target's border have no exact match. */
static void assert_finds_window(void **state, const fsy_job *job, fsy_params params)
{
    params.uniformity = 0;
    painting made = paint(*state, job, &params);
    assert_true(pictures_equal(without_border(made.image, PATCH - 1),
                               without_border(picture_part(job->style, WINDOW), PATCH - 1)));
    spot match = twin_match(made.field, (spot){10, 20});
    assert_int_equal(match.x, WINDOW.x + 10);
    assert_int_equal(match.y, WINDOW.y + 20);
}

static fsy_guide window_on(fsy_image source, float weight)
{
    return (fsy_guide){source, picture_part(source, WINDOW), .weight = weight};
}

static double energy(const fsy_job *job, painting made)
{
    twin_grid twin = twin_of_painting(job, made, PATCH);
    double sum = 0;
    FOR_EACH_PIXEL (x, y, made.field)
        sum += twin_patch_error(&twin, (spot){x, y}, twin_match(made.field, (spot){x, y}));
    return sum / (made.field.width * made.field.height);
}

static double energy_with(void **state, const fsy_job *job, fsy_params params)
{
    return energy(job, paint(*state, job, &params));
}

static void equal_guides_give_the_style_back(void **state)
{
    fsy_guide guide;
    fsy_job job = cloud_job(&guide, SIDE);
    guide.target = guide.source;
    painting made = paint(*state, &job, NULL);
    assert_between(
        picture_distance(without_border(made.image, PATCH), without_border(job.style, PATCH)), 0,
        0.1);
}

static void a_shifted_guide_gives_the_shifted_style(void **state)
{
    fsy_guide guide = window_on(picture_ramps(SIDE, SIDE), DOMINANT);
    fsy_job job = job_of(picture_noise(SIDE, SIDE, 3, FSY_U8, 1), &guide);
    assert_finds_window(state, &job, fsy_default_params());
}

static void picture_field_and_error_belong_together(void **state)
{
    fsy_guide guide;
    fsy_job job = cloud_job(&guide, SIDE);
    painting made = paint(*state, &job, NULL);
    assert_made_of_allowed_patches(&job, made, PATCH);
    twin_grid twin = twin_of_painting(&job, made, PATCH);
    FOR_EACH_PIXEL (x, y, made.field) {
        double error = twin_patch_error(&twin, (spot){x, y}, twin_match(made.field, (spot){x, y}));
        assert_near(sample_at(made.error, x, y, 0), error, 1e-4 * error);
    }
}

static void the_seed_alone_decides_the_bytes(void **state)
{
    fsy_guide guide;
    fsy_job job = cloud_job(&guide, 32);
    fsy_params other = fsy_default_params();
    other.seed = 1;
    painting first = paint(*state, &job, NULL);
    assert_false(pictures_equal(paint(*state, &job, &other).image, first.image));
    painting again = paint(*state, &job, NULL);
    assert_true(pictures_equal(again.image, first.image));
    assert_true(pictures_equal(again.field, first.field));
}

/* The least energy of any field against this picture, by trying every match. */
static double least_energy(const fsy_job *job, painting made)
{
    twin_grid twin = twin_of_painting(job, made, PATCH);
    double sum = 0;
    FOR_EACH_PIXEL (x, y, made.field) {
        double least = INFINITY;
        FOR_EACH_PIXEL (u, v, job->style)
            if (twin_is_allowed(&twin, (spot){u, v}))
                least = fmin(least, twin_patch_error(&twin, (spot){x, y}, (spot){u, v}));
        sum += least;
    }
    return sum / (made.field.width * made.field.height);
}

static void the_search_comes_near_an_exhaustive_one(void **state)
{
    fsy_guide guide;
    fsy_job job = cloud_job(&guide, 24);
    guide.target = picture_clouds(15, 13, 3);
    fsy_params params = fsy_default_params();
    params.uniformity = 0;
    painting made = paint(*state, &job, &params);
    assert_between(energy(&job, made) / least_energy(&job, made), 1, 1.05);
}

/* The mean square of how often each source pixel is covered: 1 if all were used alike, which
 * those at the border cannot be. */
static double crowding(const fsy_job *job, painting made)
{
    fsy_image covers = picture_blank(job->style.width, job->style.height, 1, FSY_F32);
    FOR_EACH_PIXEL (x, y, made.field) {
        spot match = twin_match(made.field, (spot){x, y});
        for (int i = 0; i < PATCH * PATCH; i++) {
            int u = match.x + i % PATCH - PATCH / 2, v = match.y + i / PATCH - PATCH / 2;
            put_sample(covers, u, v, 0, sample_at(covers, u, v, 0) + 1);
        }
    }
    double sum = 0, squares = 0;
    FOR_EACH_PIXEL (x, y, covers) {
        sum += sample_at(covers, x, y, 0);
        squares += pow(sample_at(covers, x, y, 0), 2);
    }
    return squares * covers.width * covers.height / (sum * sum);
}

static void uniformity_evens_out_the_use_of_the_source(void **state)
{
    fsy_guide guide;
    fsy_job job = cloud_job(&guide, SIDE);
    picture_fill(guide.target, image_rect(&guide.target), 0.5f);
    fsy_params params = fsy_default_params();
    params.uniformity = 0;
    double unchecked = crowding(&job, paint(*state, &job, &params));
    params.uniformity = 1e5f;
    assert_between(crowding(&job, paint(*state, &job, &params)), 1, 1.75);
    assert_between(unchecked, 4, INFINITY);
}

/* The textures that a job takes from the pool still hold the pictures of the job before. */
static void a_weighted_vote_does_not_depend_on_the_job_before(void **state)
{
    fsy_guide guide;
    fsy_job job = cloud_job(&guide, 40), other = job;
    other.style = picture_noise(job.style.width, job.style.height, 3, FSY_U8, 5);
    fsy_params params = one_level(5);
    params.vote = FSY_VOTE_WEIGHTED;
    paint(*state, &job, &params);
    painting first = paint(*state, &job, &params);
    paint(*state, &other, &params);
    assert_true(pictures_equal(paint(*state, &job, &params).image, first.image));
}

static void more_effort_gives_less_energy(void **state)
{
    fsy_guide guide;
    fsy_job job = cloud_job(&guide, 2 * SIDE);
    fsy_params params = fsy_default_params();
    params.uniformity = 0;
    double usual = energy_with(state, &job, params);
    params.preset = FSY_PRESET_FAST;
    assert_between(energy_with(state, &job, params) / usual, 1, 1.3);
    params.preset = FSY_PRESET_BEST;
    assert_between(energy_with(state, &job, params) / usual, 0.7, 1);
    params.effort.rounds = 0;
    assert_between(energy_with(state, &job, params) / usual, 2, INFINITY);
}

static void no_rounds_or_no_searches_still_give_a_picture(void **state)
{
    const fsy_effort efforts[] = {{0, 4}, {6, 0}, {0, 0}, {1, 1}};
    fsy_guide guide;
    fsy_job job = cloud_job(&guide, 25);
    fsy_params params = fsy_default_params();
    for (int i = 0; i < COUNT_OF(efforts); i++) {
        params.effort = efforts[i];
        assert_made_of_allowed_patches(&job, paint(*state, &job, &params), PATCH);
    }
}

static void efforts_for_each_level_run_from_coarse_to_fine(void **state)
{
    fsy_guide guide;
    fsy_job job = cloud_job(&guide, 32);
    fsy_params params = fsy_default_params();
    const fsy_effort usual = params.effort, none = {0};
    painting plain = paint(*state, &job, &params);
    params.levels = 3; /* one more than fits */
    params.level_efforts = (fsy_effort[]){none, usual, usual};
    assert_true(pictures_equal(paint(*state, &job, &params).image, plain.image));

    params.level_efforts = (fsy_effort[]){usual, usual, none};
    painting enlarged = paint(*state, &job, &params);
    for (int y = 0; y < enlarged.field.height; y += 2)
        for (int x = 0; x < enlarged.field.width; x += 2)
            assert_int_equal(twin_match(enlarged.field, (spot){x, y}).x % 2, 0);
    assert_true(energy(&job, enlarged) > energy(&job, plain));
}

static void a_high_stop_threshold_ends_the_search_early(void **state)
{
    fsy_guide guide;
    fsy_job job = cloud_job(&guide, SIDE);
    fsy_params params = one_level(PATCH);
    params.effort.stop_threshold = 0;
    double thorough = energy_with(state, &job, params);
    params.effort.stop_threshold = 1000;
    assert_between(energy_with(state, &job, params) / thorough, 1.1, INFINITY);
}

static void the_extra_pass_ends_on_small_patches_that_fit_better(void **state)
{
    fsy_guide guide;
    fsy_job job = cloud_job(&guide, 32);
    fsy_params params = fsy_default_params();
    painting plain = paint(*state, &job, &params);
    params.extra_pass_3x3 = true;
    painting polished = paint(*state, &job, &params);
    assert_made_of_allowed_patches(&job, polished, 3);
    fsy_image nothing = picture_blank(plain.error.width, plain.error.height, 1, FSY_F32);
    assert_true(picture_distance(polished.error, nothing) / (3 * 3) <
                picture_distance(plain.error, nothing) / (PATCH * PATCH));
}

/* Only the last channel of the last guide tells where the window is. */
static void assert_channels_work(void **state, int style_channels, fsy_depth depth, int guides,
                                 int guide_channels)
{
    fsy_guide list[FSY_MAX_GUIDE_CHANNELS];
    fsy_image telling = picture_blank(SIDE, SIDE, guide_channels, FSY_U8);
    for (int i = 0; i < guides; i++)
        list[i] = window_on(picture_part(telling, image_rect(&telling)), 1);
    fsy_image clouds = picture_clouds(SIDE, SIDE, 5);
    FOR_EACH_PIXEL (x, y, telling)
        put_sample(telling, x, y, guide_channels - 1, sample_at(clouds, x, y, 0));
    list[guides - 1] = window_on(telling, 100 * DOMINANT);
    fsy_job job = job_of(picture_noise(SIDE, SIDE, style_channels, depth, 1), list);
    job.guide_count = guides;
    fsy_params params = one_level(PATCH);
    params.preset = FSY_PRESET_BEST;
    params.effort.stop_threshold = 0;
    assert_finds_window(state, &job, params);
}

static void any_channels_and_depth_of_style_come_through_without_loss(void **state)
{
    assert_channels_work(state, 1, FSY_F32, 1, 1);
    assert_channels_work(state, 5, FSY_U16, 1, 6);
    assert_channels_work(state, FSY_MAX_STYLE_CHANNELS, FSY_U8, FSY_MAX_GUIDE_CHANNELS, 1);
}

static void deep_guides_keep_their_precision(void **state)
{
    for (fsy_depth depth = FSY_U16; depth <= FSY_F32; depth++) {
        fsy_image faint = picture_blank(SIDE, SIDE, 3, depth);
        FOR_EACH_PIXEL (x, y, faint) {
            put_sample(faint, x, y, 0, (32896 + x) / 65535.0);
            put_sample(faint, x, y, 1, (32896 + y) / 65535.0);
        }
        fsy_guide guide = window_on(faint, 1e11f);
        fsy_job job = job_of(picture_noise(SIDE, SIDE, 3, FSY_U8, 1), &guide);
        assert_finds_window(state, &job, one_level(PATCH));
    }
}

static void weights_mean_the_same_at_any_depth(void **state)
{
    fsy_guide guide;
    fsy_job job = cloud_job(&guide, 32);
    fsy_params params = one_level(PATCH);
    params.effort.rounds = 0;
    fsy_image target = guide.target, errors = paint(*state, &job, &params).error;
    for (fsy_depth depth = FSY_U16; depth <= FSY_F32; depth++) {
        guide.target = picture_at_depth(target, depth);
        assert_pictures_agree(paint(*state, &job, &params).error, errors, 1);
    }
}

static void modulation_hands_each_pixel_to_one_guide(void **state)
{
    const rect left = {0, 0, 16, 30}, right = {16, 0, 16, 30};
    fsy_image ramps = picture_ramps(SIDE, SIDE);
    const fsy_guide guides[] = {
        {ramps, picture_part(ramps, (rect){3, 3, 32, 30}), picture_mask(32, 30, left), DOMINANT},
        {ramps, picture_part(ramps, (rect){9, 14, 32, 30}), picture_mask(32, 30, right), DOMINANT},
    };
    fsy_job job = job_of(picture_noise(SIDE, SIDE, 3, FSY_U8, 1), guides);
    job.guide_count = 2;
    fsy_params params = one_level(PATCH);
    fsy_image image = paint(*state, &job, &params).image;
    assert_true(pictures_equal(picture_part(image, (rect){4, 4, 8, 22}),
                               picture_part(job.style, (rect){7, 7, 8, 22})));
    assert_true(pictures_equal(picture_part(image, (rect){20, 4, 8, 22}),
                               picture_part(job.style, (rect){29, 18, 8, 22})));
}

/* llvmpipe ends a shader's loops silently after 65535 turns. */
static void the_largest_patches_are_measured_and_voted_whole(void **state)
{
    fsy_guide guide;
    fsy_job job = cloud_job(&guide, FSY_MAX_PATCH_SIZE + 6);
    guide.target = picture_clouds(7, 5, 3);
    fsy_params params = one_level(FSY_MAX_PATCH_SIZE);
    params.effort.rounds = 2;
    painting made = paint(*state, &job, &params);
    assert_made_of_allowed_patches(&job, made, params.patch_size);
    twin_grid twin = twin_of_painting(&job, made, params.patch_size);
    double error = twin_patch_error(&twin, (spot){3, 2}, twin_match(made.field, (spot){3, 2}));
    assert_near(sample_at(made.error, 3, 2, 0), error, 1e-3 * error);
}

static int tiny_or_thin(uint32_t *luck)
{
    return draw_between(luck, 1, draw_between(luck, 0, 1) ? 9 : 40);
}

static void any_size_works_unless_the_style_is_smaller_than_a_patch(void **state)
{
    uint32_t luck = 1;
    for (uint32_t i = 0; i < 80; i++) {
        int sides[4];
        for (int side = 0; side < 4; side++)
            sides[side] = tiny_or_thin(&luck);
        fsy_guide guide = {picture_noise(sides[0], sides[1], 3, FSY_U8, i),
                           picture_noise(sides[2], sides[3], 3, FSY_U8, i + 1), .weight = 1};
        fsy_job job = job_of(picture_noise(sides[0], sides[1], 3, FSY_U8, i + 2), &guide);
        fsy_params params = fsy_default_params();
        params.preset = FSY_PRESET_FAST;
        if (min_int(sides[0], sides[1]) < params.patch_size)
            assert_fails(fsy_check_job(&job, &params), FSY_BAD_ARGUMENT, "too small");
        else
            assert_made_of_allowed_patches(&job, paint(*state, &job, &params), params.patch_size);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        in_both_stages(equal_guides_give_the_style_back),
        in_both_stages(a_shifted_guide_gives_the_shifted_style),
        in_both_stages(picture_field_and_error_belong_together),
        in_both_stages(the_seed_alone_decides_the_bytes),
        in_both_stages(a_weighted_vote_does_not_depend_on_the_job_before),
        in_both_stages(uniformity_evens_out_the_use_of_the_source),
        in_fragment_stage(the_search_comes_near_an_exhaustive_one),
        in_fragment_stage(more_effort_gives_less_energy),
        in_fragment_stage(no_rounds_or_no_searches_still_give_a_picture),
        in_fragment_stage(efforts_for_each_level_run_from_coarse_to_fine),
        in_fragment_stage(a_high_stop_threshold_ends_the_search_early),
        in_fragment_stage(the_extra_pass_ends_on_small_patches_that_fit_better),
        in_fragment_stage(any_channels_and_depth_of_style_come_through_without_loss),
        in_fragment_stage(deep_guides_keep_their_precision),
        in_fragment_stage(weights_mean_the_same_at_any_depth),
        in_fragment_stage(modulation_hands_each_pixel_to_one_guide),
        in_fragment_stage(the_largest_patches_are_measured_and_voted_whole),
        in_fragment_stage(any_size_works_unless_the_style_is_smaller_than_a_patch),
    };
    return cmocka_run_group_tests(tests, NULL, free_pictures);
}
