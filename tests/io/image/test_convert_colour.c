#include "io/image/colour.h"
#include "io/image/convert_colour.h"

#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

static const io_colour srgb, light = {.is_linear = true}, cineon = {.is_log = true};
static const io_colour p3 = {.primaries = IO_PRIMARIES_P3_D65, .transfer = IO_TRANSFER_SRGB};
static const io_colour pq = {.primaries = IO_PRIMARIES_BT2020, .transfer = IO_TRANSFER_PQ};
static const io_colour hlg = {.primaries = IO_PRIMARIES_BT2020, .transfer = IO_TRANSFER_HLG};
static const io_colour narrow = {.is_narrow = true, .narrow_bits = 10};

static float convert_grey(float sample, const io_colour *from, const io_colour *to)
{
    g_auto(fsy_image) got = {0};
    fsy_image pixel = {1, 1, 2, FSY_F32, (float[]){sample, 0.25f}};
    assert_true(io_convert_colour(&pixel, from, to, FSY_F32, &got, NULL));
    assert_true(fsy_image_get(&got, 1) == 0.25f);
    return fsy_image_get(&got, 0);
}

static void greys_are_those_of_the_standards(G_GNUC_UNUSED void **state)
{
    assert_float_equal(convert_grey(0.5f, &srgb, &light), 0.2140, 1e-3);
    assert_float_equal(convert_grey(1, &light, &pq), 0.5807, 1e-3);
    assert_float_equal(convert_grey(1, &pq, &light), 10000 / 203.0, 0.02);
    assert_float_equal(convert_grey(1, &srgb, &hlg), 0.75, 1e-3);
    assert_float_equal(convert_grey(685 / 1023.0f, &cineon, &light), 1, 1e-3);
    assert_float_equal(convert_grey(95 / 1023.0f, &cineon, &light), 0, 1e-4);
    assert_float_equal(convert_grey(1, &cineon, &light), 13.52, 0.01);
    assert_float_equal(convert_grey(64 / 1023.0f, &narrow, &srgb), 0, 1e-6);
    assert_float_equal(convert_grey(940 / 1023.0f, &narrow, &srgb), 1, 1e-6);
}

static void red_moves_inside_a_wider_gamut(G_GNUC_UNUSED void **state)
{
    g_auto(fsy_image) got = {0};
    fsy_image red = {1, 1, 3, FSY_U8, (uint8_t[]){255, 0, 0}};
    assert_true(io_convert_colour(&red, &srgb, &p3, FSY_U8, &got, NULL));
    assert_memory_equal(got.pixels, ((uint8_t[]){234, 51, 35}), 3);
}

static void hdr_keeps_its_shadows_and_rolls_off_to_white(G_GNUC_UNUSED void **state)
{
    assert_float_equal(convert_grey(convert_grey(0.5f, &srgb, &pq), &pq, &srgb), 0.5, 1e-3);
    float before = -1;
    for (int i = 0; i <= 19; i++) {
        float shown = convert_grey((float)i / 20, &hlg, &srgb);
        assert_true(shown > before && shown < 1);
        before = shown;
    }
    assert_float_equal(convert_grey(1, &hlg, &srgb), 1, 1e-3);
}

static void light_comes_back_from_any_colour(G_GNUC_UNUSED void **state)
{
    const io_colour *colours[] = {&srgb, &p3, &pq, &hlg, &cineon, &narrow};
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    float samples[7 * 3 * 4];
    for (size_t i = 0; i < G_N_ELEMENTS(samples); i++)
        samples[i] = (float)g_rand_double(random);
    for (size_t i = 0; i < G_N_ELEMENTS(colours); i++) {
        g_auto(fsy_image) got = {0};
        assert_true(io_convert_colour(&(fsy_image){7, 3, 4, FSY_F32, samples}, &light, colours[i],
                                      FSY_U16, &got, NULL));
        assert_true(io_set_colour(&got, colours[i], &light, FSY_F32, NULL));
        for (size_t at = 0; at < G_N_ELEMENTS(samples); at++)
            assert_float_equal(fsy_image_get(&got, at), samples[at], 1e-3);
    }
}

static void an_unknown_curve_is_refused(G_GNUC_UNUSED void **state)
{
    g_autoptr(GError) error = NULL;
    fsy_image got, pixel = {1, 1, 1, FSY_U8, (uint8_t[]){9}};
    assert_false(
        io_convert_colour(&pixel, &(io_colour){.transfer = 99}, &srgb, FSY_U8, &got, &error));
    assert_non_null(g_strrstr(error->message, "transfer 99"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(greys_are_those_of_the_standards),
        cmocka_unit_test(red_moves_inside_a_wider_gamut),
        cmocka_unit_test(hdr_keeps_its_shadows_and_rolls_off_to_white),
        cmocka_unit_test(light_comes_back_from_any_colour),
        cmocka_unit_test(an_unknown_curve_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
