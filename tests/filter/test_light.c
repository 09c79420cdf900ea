/* The curve on the device, against the host's. */
#include "filter/filter.h"
#include "support/picture.h"

#include <math.h>

/* Of every size and sign, with clear pixels, glows and soft alpha. */
static fsy_image wild_picture(int channels)
{
    fsy_image image = picture_blank(23, 9, channels, FSY_F32);
    float *pixel = image.pixels;
    uint32_t seed = 5;
    for (size_t i = 0; i < image_pixel_count(&image); i++, pixel += channels) {
        for (int c = 0; c < channels && i % 7 != 0; c++)
            pixel[c] = ldexpf((float)draw_between(&seed, -200, 999),
                              draw_between(&seed, -20, i % 5 ? 0 : 100));
        if (channels % 2 == 0)
            pixel[channels - 1] = (float)(i % 3) / 2;
    }
    return image;
}

static fsy_image download(gpu *gpu, gpu_texture *texture, fsy_image like)
{
    fsy_image image = picture_blank(like.width, like.height, like.channels, FSY_F32);
    gpu_read_image(gpu, texture, &image, 0);
    gpu_release(gpu, &texture);
    return image;
}

static void assert_relatively_near(fsy_image image, fsy_image expected, double tolerance)
{
    for (size_t i = 0; i < fsy_image_bytes(&image) / sizeof(float); i++) {
        double value = fsy_image_get(&expected, i);
        assert_near(fsy_image_get(&image, i), value, tolerance * fabs(value));
    }
}

static void check_curve(gpu *gpu, int channels, transfer_curve curve)
{
    fsy_image given = wild_picture(channels), on_host = given;
    encoded_input copy;
    assert_ok(curve_encode(&on_host, curve, &copy));
    gpu_texture *raw = gpu_upload(gpu, "given", &given, 0);
    gpu_texture *encoded = filter_encode(gpu, raw, channels, curve);
    assert_relatively_near(download(gpu, filter_decode(gpu, encoded, channels, curve, NULL), given),
                           given, 2e-4);
    assert_true(pictures_equal(
        download(gpu, filter_decode(gpu, encoded, channels, curve, raw), given), given));
    assert_relatively_near(download(gpu, encoded, given), on_host, 2e-5);
    gpu_release(gpu, &raw);
    fsy_image_free(&copy.encoded);
}

static void the_device_agrees_with_the_host_and_restores_exactly(void **state)
{
    for (int channels = 1; channels <= 4; channels++) {
        for (fsy_light light = 0; light < 4; light++) {
            check_curve(test_gpu(state), channels, curve_for_matching(light));
            check_curve(test_gpu(state), channels, curve_for_relighting(light));
        }
    }
}

static fsy_image filtered(void **state, fsy_image input, fsy_light light, fsy_step step)
{
    fsy_filter_job job = fsy_default_filter_job();
    job.input = input;
    job.light = light;
    job.steps = &step;
    job.step_count = 1;
    fsy_image output = {.depth = FSY_F32};
    assert_ok(fsy_filter(*state, &job, &output));
    return picture_keep(output);
}

static void a_resized_highlight_has_no_dark_ring(void **state)
{
    fsy_image image = picture_blank(16, 16, 1, FSY_F32);
    picture_fill(image, image_rect(&image), 0.25f);
    picture_fill(image, (rect){6, 6, 4, 4}, 500);
    fsy_step step = {.kind = FSY_STEP_RESIZE, .width = 37};
    fsy_image large = filtered(state, image, FSY_LIGHT_LINEAR, step);
    value_range range = value_range_widened((value_range){1, 1}, &large);
    assert_true(range.low == 0.25f && range.high == 500);
}

static void a_histogram_reaches_past_white_and_black(void **state)
{
    float ramp[] = {3, -2, 0.5f, 90}, reference[] = {1e6f, 0.01f, -0.3f, 40};
    float expected[] = {40, -0.3f, 0.01f, 1e6f};
    fsy_step step = {.kind = FSY_STEP_MATCH, .reference = {4, 1, 1, FSY_F32, reference}};
    for (fsy_light light = 0; light <= FSY_LIGHT_LINEAR; light++)
        assert_relatively_near(filtered(state, (fsy_image){4, 1, 1, FSY_F32, ramp}, light, step),
                               (fsy_image){4, 1, 1, FSY_F32, expected}, 2e-3);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        in_both_stages(the_device_agrees_with_the_host_and_restores_exactly),
        in_both_stages(a_resized_highlight_has_no_dark_ring),
        in_both_stages(a_histogram_reaches_past_white_and_black),
    };
    return cmocka_run_group_tests(tests, NULL, free_pictures);
}
