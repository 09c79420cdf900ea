#include "base/mask.h"

#include <glib.h>
#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

enum { BAND = 8, MOST_BANDS = 4, HEIGHT = 9 };

/* Bands of RGBA side by side. A thin one is a single column, as an edge is. */
typedef struct band {
    uint8_t rgba[4], cover;
    bool is_thin;
} band;

static void assert_covers(const band bands[MOST_BANDS], fsy_depth depth)
{
    const band *columns[BAND * MOST_BANDS];
    int width = 0;
    for (const band *at = bands; at < bands + MOST_BANDS; at++)
        for (int i = 0; i < (at->is_thin ? 1 : BAND); i++)
            columns[width++] = at;
    fsy_image mask, cover;
    assert_int_equal(fsy_image_alloc(&mask, width, HEIGHT, 4, depth), FSY_OK);
    for (size_t i = 0; i < 4 * image_pixel_count(&mask); i++)
        fsy_image_set(&mask, i, (float)columns[i / 4 % (size_t)width]->rgba[i % 4] / 255);
    assert_int_equal(fsy_read_mask(&mask, &cover), FSY_OK);
    assert_int_equal(cover.channels, 1);
    for (size_t i = 0; i < image_pixel_count(&cover); i++)
        assert_float_equal(255 * fsy_image_get(&cover, i), columns[i % (size_t)width]->cover, 0.6);
    fsy_image_free(&mask);
    fsy_image_free(&cover);
}

static void each_way_of_saving_means_what_it_shows(G_GNUC_UNUSED void **state)
{
    // clang-format off
    static const band masks[][MOST_BANDS] = {
        /* greys */
        {{{0, 0, 0, 255}, 0}, {{100, 100, 100, 255}, 100}, {{255, 255, 255, 255}, 255},
         {{1, 1, 1, 255}, 1}},
        /* a palette, with a soft edge */
        {{{0, 0, 0, 255}, 0}, {{32, 0, 0, 255}, 64, true}, {{128, 0, 0, 255}, 255},
         {{0, 0, 192, 255}, 255}},
        /* a thin stroke */
        {{{0, 0, 0, 255}, 0}, {{0, 0, 90, 255}, 255, true}, {{0, 0, 0, 255}, 0},
         {{0, 0, 0, 255}, 0}},
        /* a plot's yellow on purple */
        {{{68, 1, 84, 255}, 84}, {{253, 231, 37, 255}, 253}, {{68, 1, 84, 255}, 84},
         {{68, 1, 84, 255}, 84}},
        /* black paint on a clear layer */
        {{{255, 255, 255, 0}, 0}, {{0, 0, 0, 90}, 90}, {{0, 0, 0, 255}, 255}, {{0}, 0}},
        /* a drawing with an outline */
        {{{0}, 0}, {{0, 0, 0, 255}, 255, true}, {{20, 90, 10, 255}, 255}, {{20, 90, 10, 60}, 60}},
        /* white on black, with a clear margin */
        {{{0}, 0}, {{0, 0, 0, 255}, 0}, {{255, 255, 255, 255}, 255}, {{255, 255, 255, 70}, 70}},
        /* a matte in all four channels */
        {{{0}, 0}, {{100, 100, 100, 100}, 100}, {{255, 255, 255, 255}, 255}, {{0}, 0}},
    };
    // clang-format on
    const fsy_depth depths[] = {FSY_U8, FSY_U16, FSY_F32};
    for (size_t i = 0; i < G_N_ELEMENTS(masks) * G_N_ELEMENTS(depths); i++)
        assert_covers(masks[i / G_N_ELEMENTS(depths)], depths[i % G_N_ELEMENTS(depths)]);
}

/* Fills the first channel with noise, and the second with runs of any length. */
static fsy_image random_cutout(GRand *random)
{
    fsy_image cutout;
    fsy_image_alloc(&cutout, g_rand_int_range(random, 20, 40), 11, 2, FSY_U8);
    uint8_t *samples = cutout.pixels, alpha = 0;
    for (size_t i = 0; i < image_pixel_count(&cutout); i++) {
        if (i > 0 && g_rand_int_range(random, 0, 20) == 0)
            alpha = alpha ? 0 : UINT8_MAX;
        samples[2 * i] = alpha ? (uint8_t)g_rand_int(random) : 0;
        samples[2 * i + 1] = alpha;
    }
    return cutout;
}

static void a_cut_out_photograph_gives_its_alpha(G_GNUC_UNUSED void **state)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (int trial = 0; trial < 50; trial++) {
        fsy_image cutout = random_cutout(random), cover;
        assert_int_equal(fsy_read_mask(&cutout, &cover), FSY_OK);
        for (size_t i = 0; i < image_pixel_count(&cover); i++)
            assert_int_equal(((uint8_t *)cover.pixels)[i], ((uint8_t *)cutout.pixels)[2 * i + 1]);
        fsy_image_free(&cutout);
        fsy_image_free(&cover);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_way_of_saving_means_what_it_shows),
        cmocka_unit_test(a_cut_out_photograph_gives_its_alpha),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
