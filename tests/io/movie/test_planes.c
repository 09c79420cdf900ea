/* RGB to YCbCr and back, against values that the standards give. */
#include "cli/support/shot.h"
#include "io/image/image.h"
#include "io/movie/planes.h"

#include <string.h>

static void bars_have_the_standard_codes(G_GNUC_UNUSED void **state)
{
    uint8_t bars[] = {255, 255, 255, 0, 0, 0, 255, 0, 0, 0, 0, 255}, narrow[12];
    uint16_t wide[12];
    fsy_image image = {4, 1, 3, FSY_U8, bars};
    planes_pack(&(plane_layout){MATRIX_BT709, 8}, &image, narrow);
    assert_memory_equal(narrow,
                        ((uint8_t[]){235, 16, 63, 32, 128, 128, 102, 240, 128, 128, 240, 118}),
                        sizeof narrow);
    planes_pack(&(plane_layout){MATRIX_BT601, 8, .is_full_range = true}, &image, narrow);
    assert_memory_equal(narrow,
                        ((uint8_t[]){255, 0, 76, 29, 128, 128, 85, 255, 128, 128, 255, 107}),
                        sizeof narrow);
    planes_pack(&(plane_layout){MATRIX_BT2020, 10}, &image, wide);
    assert_memory_equal(wide,
                        ((uint16_t[]){940, 64, 294, 116, 512, 512, 387, 960, 512, 512, 960, 476}),
                        sizeof wide);

    uint16_t deep[12];
    planes_unpack(&(plane_layout){MATRIX_BT2020, 10}, wide, &(fsy_image){4, 1, 3, FSY_U16, deep});
    assert_memory_equal(deep, ((uint16_t[]){65535, 65535, 65535, 0, 0, 0}), 6 * sizeof *deep);
}

static void headroom_holds_what_lies_past_black_and_white(G_GNUC_UNUSED void **state)
{
    plane_layout layout = {MATRIX_BT709, 8, .has_headroom = true};
    uint8_t planes[] = {16, 235, 254, 1, 128, 128, 120, 140, 128, 128, 150, 128}, again[12];
    uint16_t pixels[12];
    fsy_image image = {4, 1, 3, FSY_U16, pixels};
    planes_unpack(&layout, planes, &image);
    assert_int_equal(pixels[0], 16384);
    assert_int_equal(pixels[3], 49151);
    planes_pack(&layout, &image, again);
    assert_memory_equal(again, planes, sizeof planes);
}

static void halved_chroma_is_spread_along_its_slope(G_GNUC_UNUSED void **state)
{
    plane_layout layout = {MATRIX_BT601, 8, .halves_x = true, .is_full_range = true};
    uint8_t planes[] = {100, 100, 100, 100, 100, 100, 128, 128, 128, 108, 128, 148}, pixels[18];
    planes_unpack(&layout, planes, &(fsy_image){6, 1, 3, FSY_U8, pixels});
    assert_int_equal(pixels[2 * 3], 93); /* red is 100 + 1.402 * -5 */
    assert_int_equal(pixels[3 * 3], 107);
}

static fsy_image noise(GRand *random, int channels, fsy_depth depth, double amplitude)
{
    fsy_image image = {0};
    assert_true(io_alloc_image(&image, g_rand_int_range(random, 1, 40),
                               g_rand_int_range(random, 1, 9), channels, depth, NULL));
    for (int i = 0; i < image.width * image.height * channels; i++)
        fsy_image_set(&image, (size_t)i,
                      (float)(0.5 + g_rand_double_range(random, -amplitude, amplitude)));
    return image;
}

static void ten_bits_hold_every_colour_of_eight(G_GNUC_UNUSED void **state)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (int trial = 0; trial < 300; trial++) {
        plane_layout layout = {(int[]){1, 4, 5, 7, 9}[trial % 5], 10, .has_alpha = trial % 2,
                               .is_full_range = trial % 3 == 0};
        g_auto(fsy_image) image = noise(random, 3 + layout.has_alpha, FSY_U8, 0.5);
        g_autofree void *planes = g_malloc(planes_bytes(&layout, &image));
        g_autofree void *before = g_memdup2(image.pixels, fsy_image_bytes(&image));
        planes_pack(&layout, &image, planes);
        memset(image.pixels, 0, fsy_image_bytes(&image));
        planes_unpack(&layout, planes, &image);
        assert_memory_equal(image.pixels, before, fsy_image_bytes(&image));
    }
}

static void ycgco_follows_its_own_sums(G_GNUC_UNUSED void **state)
{
    plane_layout layout = {MATRIX_YCGCO, 8, .is_full_range = true};
    uint8_t planes[] = {100, 128 + 30, 128 - 50}, pixel[3], again[3];
    fsy_image image = {1, 1, 3, FSY_U8, pixel};
    planes_unpack(&layout, planes, &image);
    assert_memory_equal(pixel, ((uint8_t[]){100 - 30 - 50, 100 + 30, 100 - 30 + 50}), 3);
    planes_pack(&layout, &image, again);
    assert_memory_equal(again, planes, 3);
}

/* Cr rises by 8 a sample to the right and by 16 downward, so by half of that a pixel. */
static void chroma_lies_where_its_site_says(G_GNUC_UNUSED void **state)
{
    enum { SIDE = 8, HALF = SIDE / 2, AREA = SIDE * SIDE };
    static const double places[] = {[SITE_CENTRE] = 0.5, [SITE_FIRST] = 0, [SITE_SECOND] = 1};
    uint8_t planes[AREA * 3 / 2];
    uint16_t pixels[SIDE][SIDE][3];
    memset(planes, 128, sizeof planes);
    for (int i = 0; i < HALF * HALF; i++)
        planes[AREA * 5 / 4 + i] = (uint8_t)(100 + 8 * (i % HALF) + 16 * (i / HALF));
    for (int sites = 0; sites < 9; sites++) {
        plane_layout layout = {
            MATRIX_BT601,       8, true, true, .is_full_range = true, .site_x = sites % 3,
            .site_y = sites / 3};
        planes_unpack(&layout, planes, &(fsy_image){SIDE, SIDE, 3, FSY_U16, pixels});
        for (int y = 2; y < SIDE - 2; y++)
            for (int x = 2; x < SIDE - 2; x++)
                assert_float_equal(
                    (pixels[y][x][0] / 257.0 - 128) / 1.402 + 128,
                    100 + 4 * (x - places[layout.site_x]) + 8 * (y - places[layout.site_y]), 0.01);
    }
}

static void chroma_does_not_drift_at_any_site(G_GNUC_UNUSED void **state)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(3);
    for (int trial = 0; trial < 900; trial++) {
        plane_layout layout = {MATRIX_BT709,           10, true, trial % 2, .site_x = trial % 3,
                               .site_y = trial / 3 % 3};
        g_auto(fsy_image) image = noise(random, 3, FSY_U16, 0.1);
        size_t size = planes_bytes(&layout, &image);
        g_autofree void *first = g_malloc(size), *second = g_malloc(size);
        planes_pack(&layout, &image, first);
        planes_unpack(&layout, first, &image);
        planes_pack(&layout, &image, second);
        assert_memory_equal(first, second, size);
    }
}

static void a_frame_does_not_drift(G_GNUC_UNUSED void **state)
{
    static const char *const names[] = {"yuv420p",     "yuv422p",      "yuv444p",    "yuva420p",
                                        "yuv420p10le", "yuva444p12le", "yuv422p10le"};
    g_autoptr(GRand) random = g_rand_new_with_seed(2);
    for (size_t trial = 0; trial < 300; trial++) {
        plane_layout layout;
        assert_true(planes_parse_name(names[trial % G_N_ELEMENTS(names)], &layout));
        layout.matrix = trial % 2 ? MATRIX_BT709 : MATRIX_BT2020;
        g_auto(fsy_image) image =
            noise(random, 3 + layout.has_alpha, layout.bits > 8 ? FSY_U16 : FSY_U8, 0.12);
        g_autofree char *name = planes_name(&layout, &image);
        assert_true(g_str_has_prefix(names[trial % G_N_ELEMENTS(names)], name));
        size_t size = planes_bytes(&layout, &image);
        g_autofree void *first = g_malloc(size), *second = g_malloc(size);
        planes_pack(&layout, &image, first);
        planes_unpack(&layout, first, &image);
        planes_pack(&layout, &image, second);
        assert_memory_equal(first, second, size);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(bars_have_the_standard_codes),
        cmocka_unit_test(headroom_holds_what_lies_past_black_and_white),
        cmocka_unit_test(halved_chroma_is_spread_along_its_slope),
        cmocka_unit_test(ten_bits_hold_every_colour_of_eight),
        cmocka_unit_test(ycgco_follows_its_own_sums),
        cmocka_unit_test(chroma_lies_where_its_site_says),
        cmocka_unit_test(chroma_does_not_drift_at_any_site),
        cmocka_unit_test(a_frame_does_not_drift),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
