/* The checks that run the engine itself, through its public calls. */
#include "selftest/selftest.h"

#include "base/maths.h"

#include <string.h>

/* More taps than one pass takes, so that the framebuffer has to accumulate. */
#define LAYER_SIDE 256
#define LAYER_IN 8
#define LAYER_OUT 4
#define LAYER_SIZE 7
#define LAYER_TAPS (LAYER_SIZE * LAYER_SIZE)

#define STYLE_SIDE 64
#define CROP_SIDE 48
#define CROP_LEFT 11
#define CROP_TOP 6
#define GUIDE_WEIGHT 1000
/* Patches that hang over the border have no exact match. */
#define CROP_MARGIN 5

static double convolve_at(const float *input, const float *weights, int x, int y)
{
    double sum = 0;
    for (int tap = 0; tap < LAYER_TAPS; tap++) {
        int tap_x = clamp_int(x + tap % LAYER_SIZE - LAYER_SIZE / 2, 0, LAYER_SIDE - 1);
        int tap_y = clamp_int(y + tap / LAYER_SIZE - LAYER_SIZE / 2, 0, LAYER_SIDE - 1);
        for (int in = 0; in < LAYER_IN; in++)
            sum += input[(tap_y * LAYER_SIDE + tap_x) * LAYER_IN + in] *
                   weights[in * LAYER_TAPS + tap];
    }
    return sum;
}

void selftest_convolution(fsy_session *session, fsy_check *check)
{
    gpu *gpu = session->gpu;
    float weights[LAYER_OUT][LAYER_IN * LAYER_TAPS];
    for (int out = 0; out < LAYER_OUT; out++)
        for (int i = 0; i < LAYER_IN * LAYER_TAPS; i++)
            weights[out][i] = (float)((i * i + 17 * out) % 101 - 50) / 1000;
    fsy_step layer = {FSY_STEP_CONV, .out_channels = LAYER_OUT, .in_channels = LAYER_IN,
                      .kernel_size = LAYER_SIZE, .weights = (const float *)weights};
    fsy_filter_job job = {selftest_noise(gpu, LAYER_SIDE, LAYER_SIDE, LAYER_IN, FSY_F32, 4),
                          .steps = &layer, .step_count = 1};
    fsy_image output = {.depth = FSY_F32};
    for (int run = 0; run < 2; run++) {
        double start = selftest_clock(gpu);
        gpu_latch(gpu, fsy_filter(session, &job, &output));
        check->rate = 2e-9 * LAYER_SIDE * LAYER_SIDE * LAYER_OUT * LAYER_IN * LAYER_TAPS /
                      (selftest_clock(gpu) - start);
    }
    const float *found = output.pixels;
    for (int i = 0; i < LAYER_SIDE * LAYER_SIDE && gpu_status(gpu) == FSY_OK; i++)
        for (int out = 0; out < LAYER_OUT; out++)
            selftest_compare(
                check, *found++,
                convolve_at(job.input.pixels, weights[out], i % LAYER_SIDE, i / LAYER_SIDE));
    fsy_image_free(&job.input);
    fsy_image_free(&output);
}

/* Each pixel holds its position in the style. */
static fsy_image positions(gpu *gpu, int side, int left, int top)
{
    fsy_image image = selftest_image(gpu, side, side, 2, FSY_U8);
    uint8_t *sample = image.pixels;
    for (int i = 0; i < image.width * image.height; i++) {
        *sample++ = (uint8_t)(256 / STYLE_SIDE * (left + i % side));
        *sample++ = (uint8_t)(256 / STYLE_SIDE * (top + i / side));
    }
    return image;
}

static int count_wrong_pixels(const uint8_t (*style)[3], const uint8_t (*result)[3])
{
    int wrong = 0;
    for (int y = CROP_MARGIN; y < CROP_SIDE - CROP_MARGIN; y++)
        for (int x = CROP_MARGIN; x < CROP_SIDE - CROP_MARGIN; x++)
            wrong += memcmp(result[y * CROP_SIDE + x],
                            style[(CROP_TOP + y) * STYLE_SIDE + CROP_LEFT + x], 3) != 0;
    return wrong;
}

/* The target guide is a crop of the source guide, so the answer is that crop of the style. */
void selftest_synthesis(fsy_session *session, fsy_check *check)
{
    gpu *gpu = session->gpu;
    fsy_guide guide = {positions(gpu, STYLE_SIDE, 0, 0),
                       positions(gpu, CROP_SIDE, CROP_LEFT, CROP_TOP), .weight = GUIDE_WEIGHT};
    fsy_job job = fsy_default_job();
    job.style = selftest_noise(gpu, STYLE_SIDE, STYLE_SIDE, 3, FSY_U8, 5);
    job.guides = &guide;
    job.guide_count = 1;
    fsy_result result = fsy_default_result();
    for (int run = 0; run < 2; run++) {
        double start = selftest_clock(gpu);
        gpu_latch(gpu, fsy_synthesize(session, &job, NULL, &result));
        check->rate = 1e-3 * CROP_SIDE * CROP_SIDE / (selftest_clock(gpu) - start);
    }
    if (gpu_status(gpu) == FSY_OK)
        check->error = count_wrong_pixels(job.style.pixels, result.image.pixels);
    fsy_image_free(&guide.source);
    fsy_image_free(&guide.target);
    fsy_image_free(&job.style);
    fsy_image_free(&result.image);
}
