/* Convolution layers through fsy_filter(), transfers included, beside their plain C twin. */
#include "base/maths.h"
#include "base/platform.h"
#include "filter/twins.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#define SIDE 512
#define RUNS 3
#define TOLERANCE 1e-4f

typedef struct shape {
    int out, in, size;
} shape;

static void require(fsy_status status)
{
    if (status != FSY_OK) {
        fprintf(stderr, "bench_filter: %s\n", fsy_error_message());
        exit(EXIT_FAILURE);
    }
}

static fsy_image waves(int width, int height, int channels, float height_of_wave)
{
    fsy_image image;
    require(fsy_image_alloc(&image, width, height, channels, FSY_F32));
    for (int i = 0; i < width * height * channels; i++)
        fsy_image_set(&image, (size_t)i, height_of_wave * sinf((float)(i % 1009)));
    return image;
}

static double time_filter(fsy_session *session, const fsy_filter_job *job, fsy_image *output)
{
    double start = platform_seconds();
    require(fsy_filter(session, job, output));
    return platform_seconds() - start;
}

static float largest_difference(const fsy_image *a, const fsy_image *b)
{
    float largest = 0;
    for (size_t i = 0; i < fsy_image_bytes(a) / sizeof(float); i++)
        largest = fmaxf(largest, fabsf(fsy_image_get(a, i) - fsy_image_get(b, i)));
    return largest;
}

static bool bench_layer(fsy_session *session, shape shape)
{
    fsy_image weights = waves(shape.out * shape.in, shape.size * shape.size, 1, 0.05f);
    fsy_step layer = fsy_default_step();
    layer.kind = FSY_STEP_CONV;
    layer.out_channels = shape.out;
    layer.in_channels = shape.in;
    layer.kernel_size = shape.size;
    layer.weights = weights.pixels;
    fsy_filter_job job = fsy_default_filter_job();
    job.input = waves(SIDE, SIDE, shape.in, 1);
    job.steps = &layer;
    job.step_count = 1;

    fsy_image output = {.depth = FSY_F32};
    double first = time_filter(session, &job, &output), best = INFINITY;
    for (int run = 0; run < RUNS; run++)
        best = fmin(best, time_filter(session, &job, &output));
    double start = platform_seconds();
    fsy_image twin = reference_convolve(&job.input, &layer);
    double twin_seconds = platform_seconds() - start;
    float difference = largest_difference(&output, &twin);
    printf("| %d to %d, %dx%d | %.3f | %.3f | %.3f | %.1f | %.1e |\n", shape.in, shape.out,
           shape.size, shape.size, first, best, twin_seconds, twin_seconds / best, difference);

    fsy_image_free(&weights);
    fsy_image_free(&job.input);
    fsy_image_free(&output);
    fsy_image_free(&twin);
    return difference <= TOLERANCE;
}

int main(void)
{
    const shape shapes[] = {{16, 3, 9}, {32, 32, 3}, {64, 64, 1}};
    fsy_session *session;
    require(fsy_open(NULL, &session));
    printf("Convolution of %dx%d pixels on %s, best of %d\n\n", SIDE, SIDE,
           fsy_device(session)->renderer, RUNS);
    printf("| Layer | First call, s | fragsynth, s | C twin, one thread, s | Speed-up | Largest "
           "difference |\n|---|---|---|---|---|---|\n");
    bool agree = true;
    for (int i = 0; i < COUNT_OF(shapes); i++)
        agree &= bench_layer(session, shapes[i]);
    fsy_close(session);
    return agree ? EXIT_SUCCESS : EXIT_FAILURE;
}
