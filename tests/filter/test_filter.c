#include "support/device.h"

#include "base/maths.h"
#include "filter/twins.h"

#include <math.h>
#include <stdlib.h>

#define STEP(...) ((fsy_step){__VA_ARGS__})
#define FLOATS(width, height, channels, ...)                                                       \
    ((fsy_image){width, height, channels, FSY_F32, (float[]){__VA_ARGS__}})

static fsy_image noise(int width, int height, int channels, fsy_depth depth, float low, float high)
{
    static uint32_t state = 1;
    fsy_image image;
    assert_ok(fsy_image_alloc(&image, width, height, channels, depth));
    for (int i = 0; i < width * height * channels; i++) {
        state = state * 1664525u + 1013904223u;
        fsy_image_set(&image, (size_t)i, low + (high - low) * (float)(state >> 8) / (1 << 24));
    }
    return image;
}

static fsy_filter_job job_of(fsy_image input, const fsy_step *steps, int step_count)
{
    fsy_filter_job job = fsy_default_filter_job();
    job.input = input;
    job.steps = steps;
    job.step_count = step_count;
    return job;
}

static void assert_near(fsy_image image, fsy_image expected, double tolerance)
{
    assert_int_equal(image.width, expected.width);
    assert_int_equal(image.height, expected.height);
    assert_int_equal(image.channels, expected.channels);
    for (int i = 0; i < image.width * image.height * image.channels; i++) {
        float found = fsy_image_get(&image, (size_t)i),
              wanted = fsy_image_get(&expected, (size_t)i);
        if (!(fabsf(found - wanted) <= tolerance))
            fail_msg("sample %d is %.8g, not %.8g", i, found, wanted);
    }
}

static fsy_image filtered(void **state, fsy_image input, fsy_step step)
{
    fsy_filter_job job = job_of(input, &step, 1);
    fsy_image output = {.depth = FSY_F32};
    assert_ok(fsy_filter(*state, &job, &output));
    return output;
}

static void assert_gives(void **state, fsy_image input, fsy_step step, fsy_image expected,
                         double tolerance)
{
    fsy_image output = filtered(state, input, step);
    assert_near(output, expected, tolerance);
    fsy_image_free(&output);
}

/* Frees the input and the twin's result. */
static void assert_like_twin(void **state, fsy_image input, fsy_step step, fsy_image twin)
{
    assert_gives(state, input, step, twin, 3e-5);
    fsy_image_free(&input);
    fsy_image_free(&twin);
}

static void no_steps_change_only_the_depth(void **state)
{
    for (int depth = FSY_U8; depth <= FSY_F32; depth++) {
        fsy_image input = noise(7, 5, 6, FSY_U8, 0, 1), output = {.depth = (fsy_depth)depth};
        fsy_filter_job job = job_of(input, NULL, 0);
        assert_ok(fsy_filter(*state, &job, &output));
        assert_near(output, input, 1e-7);
        fsy_image_free(&input);
        fsy_image_free(&output);
    }
}

static void resize_by_hand(void **state)
{
    fsy_step to_one = STEP(FSY_STEP_RESIZE, .width = 1, .height = 1);
    assert_gives(state, FLOATS(2, 2, 1, 0, 1, 0, 0), to_one, FLOATS(1, 1, 1, 0.25f), 1e-6);
    assert_gives(state, FLOATS(1, 1, 1, 0.5f), STEP(FSY_STEP_RESIZE, .height = 2),
                 FLOATS(2, 2, 1, 0.5f, 0.5f, 0.5f, 0.5f), 1e-6);
    /* Opaque red beside clear green stays red; a clear picture keeps its colour. */
    assert_gives(state, FLOATS(2, 1, 4, 1, 0, 0, 1, 0, 1, 0, 0), to_one,
                 FLOATS(1, 1, 4, 1, 0, 0, 0.5f), 1e-5);
    assert_gives(state, FLOATS(2, 1, 4, 0, 1, 0, 0, 0, 1, 0, 0), to_one,
                 FLOATS(1, 1, 4, 0, 1, 0, 0), 1e-5);
}

static void resize_like_twin(void **state)
{
    const int sizes[][3] = {{41, 37, 3}, {5, 3, 1}, {19, 40, 7}, {3, 50, 4}, {30, 13, 2}};
    for (int i = 0; i < COUNT_OF(sizes); i++) {
        int width = sizes[i][0], height = sizes[i][1], channels = sizes[i][2];
        fsy_image input = noise(19, 13, channels, FSY_U16, 0.4f, 0.7f);
        assert_like_twin(state, input, STEP(FSY_STEP_RESIZE, .width = width, .height = height),
                         reference_resize(&input, channels % 2 == 0, width, height));
    }
}

static void resize_keeps_colour_sane_beside_clear_pixels(void **state)
{
    fsy_image input = noise(21, 17, 2, FSY_F32, 0.4f, 0.6f);
    float *samples = input.pixels;
    for (int i = 1; i < 21 * 17 * 2; i += 2)
        samples[i] = samples[i] > 0.55f ? 1 : 0;
    fsy_image output = filtered(state, input, STEP(FSY_STEP_RESIZE, .width = 101));
    for (int i = 0; i < output.width * output.height; i++) {
        assert_float_equal(fsy_image_get(&output, 2 * (size_t)i), 0.5f, 0.4f);
        assert_float_equal(fsy_image_get(&output, 2 * (size_t)i + 1), 0.5f, 0.5f);
    }
    fsy_image_free(&input);
    fsy_image_free(&output);
}

static void the_longest_row_shrinks_to_its_mean(void **state)
{
    fsy_image input = noise(FSY_MAX_SIDE, 1, 1, FSY_U8, 0, 1), output;
    assert_ok(fsy_resize(*state, &input, 1, 1, &output));
    assert_int_equal(output.depth, FSY_U8);
    assert_near(output, FLOATS(1, 1, 1, 0.5f), 0.01);
    fsy_image_free(&input);
    fsy_image_free(&output);
}

static void blur_by_hand_and_like_twin(void **state)
{
    /* With this sigma the taps weigh 1, 16, 1 and, two away, 2^-12. */
    float total = 18 + 2.0f / 4096;
    assert_gives(state, FLOATS(3, 1, 1, 0, total, 0), STEP(FSY_STEP_BLUR, .sigma = 0.42466090f),
                 FLOATS(3, 1, 1, 1, 16, 1), 1e-4);
    assert_gives(state, FLOATS(2, 1, 1, 0, 1), STEP(FSY_STEP_BLUR, .sigma = 0),
                 FLOATS(2, 1, 1, 0, 1), 0);
    for (int channels = 3; channels <= 5; channels++) {
        fsy_image input = noise(17, 5, channels, FSY_U8, 0, 1);
        assert_like_twin(state, input, STEP(FSY_STEP_BLUR, .sigma = 2.25f),
                         reference_gaussian(&input, channels == 4, 2.25));
    }
}

static void rotate_by_hand_and_like_twin(void **state)
{
    fsy_image wide = FLOATS(3, 2, 1, 1, 2, 3, 4, 5, 6);
    assert_gives(state, wide, STEP(FSY_STEP_ROTATE, .degrees = 90),
                 FLOATS(2, 3, 1, 4, 1, 5, 2, 6, 3), 0);
    assert_gives(state, wide, STEP(FSY_STEP_ROTATE, .degrees = -450),
                 FLOATS(2, 3, 1, 3, 6, 2, 5, 1, 4), 0);
    assert_gives(state, wide, STEP(FSY_STEP_ROTATE, .degrees = 180),
                 FLOATS(3, 2, 1, 6, 5, 4, 3, 2, 1), 0);
    for (int channels = 3; channels <= 4; channels++) {
        fsy_image input = noise(31, 7, channels, FSY_U8, 0.2f, 1);
        assert_like_twin(state, input, STEP(FSY_STEP_ROTATE, .degrees = 57),
                         reference_rotate(&input, channels == 4, 57));
    }
}

static void edges_by_hand_and_like_twin(void **state)
{
    assert_gives(state, FLOATS(4, 1, 1, 0, 0, 1, 1), STEP(FSY_STEP_EDGES),
                 FLOATS(4, 1, 1, 0, 1, 1, 0), 1e-6);
    for (int channels = 3; channels <= 4; channels++) {
        fsy_image input = noise(13, 9, channels, FSY_U8, 0, 1);
        assert_like_twin(state, input, STEP(FSY_STEP_EDGES),
                         reference_sobel(&input, channels == 4));
    }
}

static void grey_by_hand_and_like_twin(void **state)
{
    assert_gives(state, FLOATS(1, 1, 4, 1, 0, 0, 0.5f), STEP(FSY_STEP_GREY),
                 FLOATS(1, 1, 2, 0.299f, 0.5f), 1e-6);
    assert_gives(state, FLOATS(1, 1, 2, 0.25f, 0.5f), STEP(FSY_STEP_GREY),
                 FLOATS(1, 1, 2, 0.25f, 0.5f), 0);
    fsy_image input = noise(13, 9, 3, FSY_U8, 0, 1);
    assert_like_twin(state, input, STEP(FSY_STEP_GREY), reference_luma(&input));
}

static void assert_matched(void **state, fsy_image input, fsy_image reference, fsy_image expected)
{
    assert_gives(state, input, STEP(FSY_STEP_MATCH, .reference = reference), expected, 1e-5);
}

static void match_by_hand(void **state)
{
    fsy_image ramp = FLOATS(3, 1, 1, 0.3f, 0.1f, 0.2f);
    assert_matched(state, ramp, FLOATS(1, 3, 1, 0, 1, 0.8f), FLOATS(3, 1, 1, 1, 0, 0.8f));
    /* Colour is compared as grey, and clear pixels do not count. */
    assert_matched(state, ramp, FLOATS(2, 1, 4, 1, 0, 0, 1, 1, 1, 1, 0),
                   FLOATS(3, 1, 1, 0.299f, 0.299f, 0.299f));
    assert_matched(state, FLOATS(3, 1, 2, 0, 0, 0.1f, 1, 0.2f, 1), FLOATS(2, 1, 1, 0.4f, 0.6f),
                   FLOATS(3, 1, 2, 0.4f, 0, 0.4f, 1, 0.6f, 1));
    assert_matched(state, ramp, FLOATS(1, 1, 2, 1, 0), ramp);
}

static void match_like_twin(void **state)
{
    const int channels[][2] = {{3, 3}, {3, 1}, {5, 5}, {7, 1}};
    for (int i = 0; i < COUNT_OF(channels); i++) {
        fsy_image input = noise(9, 7, channels[i][0], FSY_U8, 0.1f, 0.3f);
        fsy_image reference = noise(11, 5, channels[i][1], FSY_U16, 0, 1);
        assert_like_twin(state, input, STEP(FSY_STEP_MATCH, .reference = reference),
                         reference_match_histogram(&input, &reference));
        fsy_image_free(&reference);
    }
}

static fsy_step layer(int out, int in, int size, const float *weights)
{
    return STEP(FSY_STEP_CONV, .out_channels = out, .in_channels = in, .kernel_size = size,
                .weights = weights);
}

static void conv_by_hand(void **state)
{
    /* The pixel on the right, and ten times the one above: the kernel is not flipped. */
    fsy_step step = layer(1, 1, 3, (const float[]){0, 10, 0, 0, 0, 1, 0, 0, 0});
    fsy_image input = FLOATS(2, 2, 1, 1, 2, 3, 4);
    assert_gives(state, input, step, FLOATS(2, 2, 1, 12, 22, 14, 24), 0);
    step.bias = (const float[]){-13};
    step.relu = true;
    assert_gives(state, input, step, FLOATS(2, 2, 1, 0, 9, 1, 11), 0);
}

static void conv_like_twin(void **state)
{
    const int shapes[][3] = {{64, 64, 1}, {5, 19, 3}, {3, 6, 9}};
    for (int i = 0; i < COUNT_OF(shapes); i++) {
        int out = shapes[i][0], in = shapes[i][1], size = shapes[i][2];
        fsy_image input = noise(11, 7, in, FSY_F32, -1, 2);
        fsy_image weights = noise(out * in, size * size, 1, FSY_F32, -0.3f, 0.3f);
        fsy_image bias = noise(out, 1, 1, FSY_F32, -1, 1);
        fsy_step step = layer(out, in, size, weights.pixels);
        step.bias = bias.pixels;
        step.relu = i == 1;
        assert_like_twin(state, input, step, reference_convolve(&input, &step));
        fsy_image_free(&weights);
        fsy_image_free(&bias);
    }
}

static void steps_run_in_order_on_unclamped_floats(void **state)
{
    const fsy_step steps[] = {layer(2, 1, 1, (const float[]){-4, 8}),
                              STEP(FSY_STEP_RESIZE, .width = 1),
                              layer(1, 2, 1, (const float[]){0.25f, 0.25f})};
    fsy_filter_job job = job_of(FLOATS(2, 1, 1, 0, 0.4f), steps, COUNT_OF(steps));
    uint8_t pixel = 0;
    assert_ok(fsy_filter(*state, &job, &(fsy_image){1, 1, 1, FSY_U8, &pixel}));
    assert_int_equal(pixel, 51);
}

static void an_overflow_is_an_error(void **state)
{
    fsy_step step = layer(1, 1, 1, (const float[]){1e30f});
    fsy_filter_job job = job_of(FLOATS(1, 1, 1, 1e30f), &step, 1);
    fsy_image output = {.depth = FSY_F32};
    assert_fails(fsy_filter(*state, &job, &output), FSY_BAD_ARGUMENT, "overflows");
    assert_null(output.pixels);
}

static void assert_refused(fsy_step step, const char *words)
{
    fsy_filter_job job = job_of(FLOATS(2, 1, 5, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0), &step, 1);
    assert_fails(fsy_check_filter(&job, NULL), FSY_BAD_ARGUMENT, words);
}

static void bad_steps_are_refused_without_a_device(void **state)
{
    (void)state;
    const float weights[5] = {0, 0, NAN};
    assert_refused((fsy_step){0}, "0x0 is no size");
    assert_refused(STEP((fsy_step_kind)99), "unknown kind 99");
    assert_refused(STEP(FSY_STEP_RESIZE), "step 1 (resize): 0x0 is no size");
    assert_refused(STEP(FSY_STEP_RESIZE, .height = 9000), "18000x9000 is past the limit");
    assert_refused(STEP(FSY_STEP_RESIZE, .width = INT32_MAX), "past the limit");
    assert_refused(STEP(FSY_STEP_ROTATE, .degrees = INFINITY), "infinite");
    assert_refused(STEP(FSY_STEP_BLUR, .sigma = -1), "sigma is -1");
    assert_refused(STEP(FSY_STEP_GREY), "found 5 channels");
    assert_refused(STEP(FSY_STEP_MATCH), "the reference is missing");
    assert_refused(STEP(FSY_STEP_MATCH, .reference = FLOATS(1, 1, 3, 0, 0, 0)), "has 3 channels");
    assert_refused(layer(1, 3, 1, weights), "(out, 5, k, k)");
    assert_refused(layer(1, 5, 2, weights), "found (1, 5, 2, 2)");
    assert_refused(layer(65, 5, 1, weights), "found (65, 5, 1, 1)");
    assert_refused(layer(1, 5, 1, NULL), "missing");
    assert_refused(layer(1, 5, 1, weights), "weight 2 is NaN");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        in_both_stages(no_steps_change_only_the_depth),
        in_both_stages(resize_by_hand),
        in_both_stages(resize_like_twin),
        in_fragment_stage(resize_keeps_colour_sane_beside_clear_pixels),
        in_fragment_stage(the_longest_row_shrinks_to_its_mean),
        in_both_stages(blur_by_hand_and_like_twin),
        in_both_stages(rotate_by_hand_and_like_twin),
        in_both_stages(edges_by_hand_and_like_twin),
        in_both_stages(grey_by_hand_and_like_twin),
        in_both_stages(match_by_hand),
        in_both_stages(match_like_twin),
        in_both_stages(conv_by_hand),
        in_both_stages(conv_like_twin),
        in_fragment_stage(steps_run_in_order_on_unclamped_floats),
        in_fragment_stage(an_overflow_is_an_error),
        cmocka_unit_test(bad_steps_are_refused_without_a_device),
    };
    return cmocka_run_group_tests(tests, NULL, close_sessions);
}
