/* The curve on the host, conversions of light, and the repair of NaN. */
#include "base/curve.h"
#include "support/picture.h"

#include <float.h>
#include <math.h>

#define LINEAR FSY_LIGHT_LINEAR
#define PREMULTIPLIED FSY_LIGHT_PREMULTIPLIED

static float encoded(transfer_curve curve, float value)
{
    curve_encode_pixel(curve, &value, 1);
    return value;
}

static void the_curve_is_srgb_up_to_white(void **state)
{
    (void)state;
    transfer_curve matching = curve_for_matching(LINEAR), relighting = curve_for_relighting(LINEAR);
    assert_near(encoded(matching, 0.18f), 0.46136, 1e-5);
    assert_near(encoded(matching, -0.001f), -0.01292, 1e-7);
    assert_true(encoded(matching, 1) == 1);
    assert_near(encoded(relighting, 1000), 18.7058, 1e-3);
    assert_near(encoded(curve_for_mixing(LINEAR), 1000), 1 + log(18.7058), 1e-3);
    assert_near(encoded(matching, 1000), 1 + log(18.7058) / 4, 1e-3);
    assert_true(encoded(curve_for_matching(0), 60000) == 60000);
    assert_between(encoded(curve_for_matching(0), FLT_MAX), 65536, 1e7);
    assert_between(encoded(relighting, FLT_MAX), 256, 65504 / 2.0);
}

static void any_float_comes_back(void **state)
{
    (void)state;
    const transfer_curve curves[] = {curve_for_matching(0), curve_for_matching(LINEAR),
                                     curve_for_mixing(LINEAR), curve_for_relighting(LINEAR)};
    uint32_t seed = 1;
    for (int i = 0; i < 3000; i++) {
        float given = ldexpf((float)draw_between(&seed, -999, 999), draw_between(&seed, -40, 118));
        float value = encoded(curves[i % COUNT_OF(curves)], given);
        curve_decode_pixel(curves[i % COUNT_OF(curves)], &value, 1);
        assert_near(value, given, 2e-5 * fabsf(given));
    }
}

static void conversions_divide_before_the_curve(void **state)
{
    (void)state;
    /* Half-covered mid grey, a glow, and a highlight. */
    float given[] = {0.09f, 0.5f, 0.18f, 0, 7, 1};
    fsy_image image = {3, 1, 2, FSY_F32, given}, shown = {.depth = FSY_U8};
    assert_ok(fsy_convert_light(&image, LINEAR | PREMULTIPLIED, 0, &shown));
    assert_memory_equal(shown.pixels, ((uint8_t[]){118, 128, 118, 0, 255, 255}), 6);
    assert_ok(fsy_convert_light(&shown, 0, LINEAR | PREMULTIPLIED, &image));
    const float back[] = {0.0909f, 0.502f, 0, 0, 1, 1};
    for (int i = 0; i < COUNT_OF(back); i++)
        assert_near(given[i], back[i], 1e-4);
    assert_fails(fsy_convert_light(&shown, 4, 0, &image), FSY_BAD_ARGUMENT, "light 4");
    fsy_image_free(&shown);
}

static void every_16_bit_value_survives_linear_light(void **state)
{
    (void)state;
    fsy_image given = picture_blank(512, 256, 1, FSY_U16), linear = {.depth = FSY_F32};
    for (size_t i = 0; i < image_pixel_count(&given); i++)
        ((uint16_t *)given.pixels)[i] = (uint16_t)i;
    fsy_image back = picture_blank(512, 256, 1, FSY_U16);
    assert_ok(fsy_convert_light(&given, 0, LINEAR, &linear));
    assert_ok(fsy_convert_light(&linear, LINEAR, 0, &back));
    assert_true(pictures_equal(back, given));
    fsy_image_free(&linear);
}

static void strays_take_their_neighbours_and_a_sky_stays_farthest(void **state)
{
    (void)state;
    fsy_image image = picture_blank(16, 16, 1, FSY_F32);
    picture_fill(image, image_rect(&image), 2);
    picture_fill(image, (rect){0, 0, 16, 3}, INFINITY);
    picture_fill(image, (rect){2, 6, 1, 1}, INFINITY);
    picture_fill(image, (rect){6, 6, 5, 5}, NAN);
    picture_fill(image, (rect){15, 15, 1, 1}, -INFINITY);
    picture_fill(image, (rect){0, 14, 1, 1}, 90);
    fsy_image expected = picture_blank(16, 16, 1, FSY_F32);
    picture_fill(expected, image_rect(&image), 2);
    picture_fill(expected, (rect){0, 0, 16, 3}, 90);
    picture_fill(expected, (rect){0, 14, 1, 1}, 90);
    size_t count;
    assert_ok(fsy_repair_image(&image, &count));
    assert_int_equal(count, 48 + 1 + 25 + 1);
    assert_true(pictures_equal(image, expected));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_curve_is_srgb_up_to_white),
        cmocka_unit_test(any_float_comes_back),
        cmocka_unit_test(conversions_divide_before_the_curve),
        cmocka_unit_test(every_16_bit_value_survives_linear_light),
        cmocka_unit_test(strays_take_their_neighbours_and_a_sky_stays_farthest),
    };
    return cmocka_run_group_tests(tests, NULL, free_pictures);
}
