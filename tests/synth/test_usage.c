/* Counting how much each part of the source is used. */
#include "support/grid_fixture.h"
#include "synth/usage.h"

#include <math.h>
#include <stdlib.h>

static fsy_image twin_counts(const twin_grid *twin)
{
    fsy_image counts = picture_blank(twin->usage.width, twin->usage.height, 1, FSY_F32);
    FOR_EACH_PIXEL (x, y, twin->field) {
        spot match = twin_match(twin->field, (spot){x, y});
        int u = match.x >> twin->usage_shift, v = match.y >> twin->usage_shift;
        put_sample(counts, u, v, 0,
                   sample_at(counts, u, v, 0) + twin_is_needed(twin, (spot){x, y}));
    }
    return counts;
}

static void check_counts(grid_fixture *grid_fixture)
{
    for (int i = 0; i < 3; i++) {
        put_match(grid_fixture->twin.field, (spot){i, 0}, (spot){5, 6});
        fixture_upload(grid_fixture);
        usage_count(&grid_fixture->grid, i == 1);
        assert_pictures_agree(
            picture_of_texture(grid_fixture->gpu, grid_fixture->grid.usage.counts.front),
            twin_counts(&grid_fixture->twin), 0);
    }
}

static void the_device_and_the_host_count_the_needed_matches(void **state)
{
    on_every_fixture(state, check_counts);
}

/* Of a mask that may be missing. */
static double share_of(fsy_image mask, double value)
{
    double count = 0;
    FOR_EACH_PIXEL (x, y, mask)
        count += sample_at(mask, x, y, 0) == value;
    return mask.pixels ? count / (mask.width * mask.height) : 1;
}

/* The counts under a triangle as wide as two patches, against those of even use. */
static fsy_image twin_use(const grid_fixture *grid_fixture)
{
    const twin_grid *twin = &grid_fixture->twin;
    fsy_image counts = twin_counts(twin), use = picture_at_depth(counts, FSY_F32);
    double cell = 1 << twin->usage_shift, peak = fmax(twin->spec.patch_size / cell, 1);
    double nodes =
        share_of(grid_fixture->job.target_mask, 1) * twin->field.width * twin->field.height;
    double cells = share_of(grid_fixture->job.source_mask, 0) * grid_fixture->grid.source->width *
                   grid_fixture->grid.source->height / (cell * cell);
    int reach = twin->spec.patch_size;
    FOR_EACH_PIXEL (x, y, use) {
        double sum = 0, total = 0;
        for (int v = y - reach; v <= y + reach; v++) {
            for (int u = x - reach; u <= x + reach; u++) {
                double weight = fmax(peak - abs(u - x), 0) * fmax(peak - abs(v - y), 0);
                total += weight;
                if (u >= 0 && v >= 0 && u < use.width && v < use.height)
                    sum += weight * sample_at(counts, u, v, 0);
            }
        }
        put_sample(use, x, y, 0, sum / total / (nodes / cells));
    }
    return use;
}

static fsy_image updated_use(grid_fixture *grid_fixture)
{
    usage_update(&grid_fixture->grid);
    return picture_of_texture(grid_fixture->gpu, grid_fixture->grid.usage.use.front);
}

static void check_use(grid_fixture *grid_fixture)
{
    fsy_image fresh = twin_use(grid_fixture), old = grid_fixture->twin.usage;
    assert_pictures_agree(updated_use(grid_fixture), fresh, 1e-4);

    /* Later updates go part of the way, and further up than down. */
    fixture_upload(grid_fixture);
    fsy_image mixed = updated_use(grid_fixture);
    double shares[2] = {0};
    FOR_EACH_PIXEL (x, y, mixed) {
        double way = sample_at(fresh, x, y, 0) - sample_at(old, x, y, 0);
        if (fabs(way) < 0.05)
            continue;
        double share = (sample_at(mixed, x, y, 0) - sample_at(old, x, y, 0)) / way;
        if (shares[way > 0] == 0)
            shares[way > 0] = share;
        assert_near(share, shares[way > 0], 1e-3);
    }
    assert_between(shares[0], 0.1, shares[1]);
    assert_between(shares[1], 0.1, 0.9);
}

static void use_is_the_blurred_count_against_an_even_one(void **state)
{
    on_every_fixture(state, check_use);
}

/* As on a GPU, where the blur clears a second texture for the next count. */
static void check_use_with_spare_counts(grid_fixture *grid_fixture)
{
    gpu_pair *counts = &grid_fixture->grid.usage.counts;
    if (!counts->back)
        counts->back = gpu_acquire(grid_fixture->gpu, "spare counts", counts->front->width,
                                   counts->front->height, counts->front->format);
    check_use(grid_fixture);
    usage_count(&grid_fixture->grid, false);
    assert_pictures_agree(picture_of_texture(grid_fixture->gpu, counts->front),
                          twin_counts(&grid_fixture->twin), 0);
}

static void the_blur_can_clear_the_next_counts(void **state)
{
    on_every_fixture(state, check_use_with_spare_counts);
}

/* Some 5,000 cells of 121 taps are too many for one pass. */
static void a_blur_in_two_passes_is_the_same(void **state)
{
    fsy_job job = job_of(picture_noise(151, 131, 1, FSY_U8, 1), NULL);
    job.width = 47;
    job.height = 41;
    grid_fixture *grid_fixture = fixture_open(state, job, (grid_spec){0, false, 11, 1, 1, 1});
    check_use_with_spare_counts(grid_fixture);
    fixture_close(grid_fixture);
}

static void a_field_that_uses_each_pixel_once_has_a_use_of_1(void **state)
{
    fsy_job job = job_of(picture_noise(30, 26, 3, FSY_U8, 1), NULL);
    job.width = 30;
    job.height = 26;
    grid_fixture *grid_fixture = fixture_open(state, job, (grid_spec){0, false, 5, 1, 1, 1});
    FOR_EACH_PIXEL (x, y, grid_fixture->twin.field)
        put_match(grid_fixture->twin.field, (spot){x, y}, (spot){x, y});
    fixture_upload(grid_fixture);
    int shift = grid_fixture->twin.usage_shift;
    assert_near(sample_at(updated_use(grid_fixture), 14 >> shift, 12 >> shift, 0), 1, 1e-5);
    fixture_close(grid_fixture);
}

static void a_bad_fit_at_patch_3_is_counted_by_the_pixel(void **state)
{
    fsy_guide guide;
    grid_fixture *grid_fixture =
        fixture_open(state, cloud_job(&guide, 30), (grid_spec){0, false, 3, 1000, 1, 1});
    grid *grid = &grid_fixture->grid;
    for (int fits_badly = 0; fits_badly < 2; fits_badly++) {
        grid_fixture->synthesis.mean_energy = fits_badly ? 10000 : 2000;
        usage_close(grid);
        usage_open(grid);
        assert_int_equal(grid->usage.use.front->width, fits_badly ? 30 : 15);
    }
    fixture_close(grid_fixture);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        in_both_stages(the_device_and_the_host_count_the_needed_matches),
        in_both_stages(use_is_the_blurred_count_against_an_even_one),
        in_both_stages(the_blur_can_clear_the_next_counts),
        in_both_stages(a_blur_in_two_passes_is_the_same),
        in_both_stages(a_field_that_uses_each_pixel_once_has_a_use_of_1),
        in_both_stages(a_bad_fit_at_patch_3_is_counted_by_the_pixel),
    };
    return cmocka_run_group_tests(tests, NULL, free_pictures);
}
