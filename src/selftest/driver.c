/* The checks of what the engine assumes of a driver: transfers, sampling, floats and blending. */
#include "selftest/selftest.h"

#include "base/platform.h"

#include <float.h>
#include <math.h>

#define SIDE 1024
#define TURN_RADIANS 0.5
#define PATTERN_SQUARE 16

#define JULIA_WIDTH 896
#define JULIA_HEIGHT 512
#define JULIA_PIXEL (1.0 / 256)
#define JULIA_STEPS 200
#define JULIA_REAL (-0.8f)
#define JULIA_IMAGINARY 0.156f

#define SCATTER_SIDE 512
#define COUNTS_SIDE 61

/* Each pass runs twice, because the first run compiles it. */
static double millions_a_second(gpu *gpu, const gpu_pass *pass)
{
    gpu_run(gpu, pass);
    double start = selftest_clock(gpu);
    gpu_run(gpu, pass);
    return 1e-6 * pass->target->width * pass->target->height / (selftest_clock(gpu) - start);
}

static void add_on_device(gpu *gpu, const fsy_image *a, const fsy_image *b, fsy_image *sum,
                          fsy_check *check)
{
    double start = selftest_clock(gpu);
    gpu_stopwatch stopwatch = gpu_start_stopwatch();
    gpu_texture *first = gpu_upload(gpu, "first term", a, 0);
    gpu_texture *second = gpu_upload(gpu, "second term", b, 0);
    gpu_texture *target = gpu_acquire(gpu, "sum", SIDE, SIDE, GPU_RGBA32F);
    gpu_run(gpu, &(gpu_pass){.shader = "selftest/add",
                             .inputs = {{"first", first}, {"second", second}},
                             .target = target});
    double issued = platform_seconds();
    gpu_readback *readback = gpu_begin_read(gpu, target);
    gpu_stop_stopwatch(&stopwatch);
    gpu_finish(gpu);
    check->wait_seconds = platform_seconds() - issued;
    gpu_end_read_image(gpu, readback, sum, 0);
    check->rate = 3e-9 * (double)fsy_image_bytes(sum) / (platform_seconds() - start);
    check->gpu_seconds = gpu_read_stopwatch(&stopwatch);
    gpu_release(gpu, &first);
    gpu_release(gpu, &second);
    gpu_release(gpu, &target);
}

void selftest_transfer(fsy_session *session, fsy_check *check)
{
    gpu *gpu = session->gpu;
    fsy_image a = selftest_noise(gpu, SIDE, SIDE, 4, FSY_F32, 1);
    fsy_image b = selftest_noise(gpu, SIDE, SIDE, 4, FSY_F32, 2);
    fsy_image sum = selftest_image(gpu, SIDE, SIDE, 4, FSY_F32);
    /* The first run has another answer, so that stale contents cannot pass for the second's. */
    add_on_device(gpu, &a, &a, &sum, check);
    add_on_device(gpu, &a, &b, &sum, check);
    for (int i = 0; i < SIDE * SIDE * 4 && gpu_status(gpu) == FSY_OK; i++)
        selftest_compare(check, ((float *)sum.pixels)[i],
                         ((float *)a.pixels)[i] + ((float *)b.pixels)[i]);
    fsy_image_free(&a);
    fsy_image_free(&b);
    fsy_image_free(&sum);
}

/* As pattern.glsl, repeating. */
static double pattern_at(int x, int y, int channel)
{
    x = (x + SIDE) % SIDE;
    y = (y + SIDE) % SIDE;
    double values[3] = {(double)x / SIDE, (double)y / SIDE,
                        (x / PATTERN_SQUARE + y / PATTERN_SQUARE) & 1};
    return 0.25 + 0.5 * values[channel];
}

static void compare_turned_pixel(fsy_check *check, const float *found, double dx, double dy)
{
    double u = cos(TURN_RADIANS) * dx + sin(TURN_RADIANS) * dy + (SIDE - 1) / 2.0;
    double v = cos(TURN_RADIANS) * dy - sin(TURN_RADIANS) * dx + (SIDE - 1) / 2.0;
    int x = (int)floor(u), y = (int)floor(v);
    for (int c = 0; c < 3; c++) {
        double above = (x + 1 - u) * pattern_at(x, y, c) + (u - x) * pattern_at(x + 1, y, c);
        double below =
            (x + 1 - u) * pattern_at(x, y + 1, c) + (u - x) * pattern_at(x + 1, y + 1, c);
        selftest_compare(check, found[c], (y + 1 - v) * above + (v - y) * below);
    }
}

void selftest_rotation(fsy_session *session, fsy_check *check)
{
    gpu *gpu = session->gpu;
    gpu_texture *pattern = gpu_acquire(gpu, "pattern", SIDE, SIDE, GPU_RGBA32F);
    gpu_texture *turned = gpu_acquire(gpu, "turned pattern", SIDE, SIDE, GPU_RGBA32F);
    gpu_run(gpu, &(gpu_pass){.shader = "selftest/pattern",
                             .uniforms = {{"side", {SIDE}}, {"square", {PATTERN_SQUARE}}},
                             .target = pattern});
    check->rate =
        millions_a_second(gpu, &(gpu_pass){
                                   .shader = "selftest/turn",
                                   .inputs = {{"source", pattern, GPU_LINEAR_WRAP}},
                                   .uniforms = {{"turn", {cos(TURN_RADIANS), sin(TURN_RADIANS)}}},
                                   .target = turned,
                               });
    check->picture = selftest_image(gpu, SIDE, SIDE, 3, FSY_F32);
    gpu_read_image(gpu, turned, &check->picture, 0);
    const float *found = check->picture.pixels;
    for (int y = 0; y < SIDE && gpu_status(gpu) == FSY_OK; y++)
        for (int x = 0; x < SIDE; x++, found += 3)
            compare_turned_pixel(check, found, x - (SIDE - 1) / 2.0, y - (SIDE - 1) / 2.0);
    gpu_release(gpu, &pattern);
    gpu_release(gpu, &turned);
}

/* The steps before the orbit escapes. Orbits are chaotic and GLSL leaves rounding to the driver, so
 * this carries a bound on a float's error along, and gives -1 where that could change the count. */
static int julia_steps(double x, double y)
{
    double doubt = 0;
    for (int step = 0; step < JULIA_STEPS; step++) {
        double size = sqrt(x * x + y * y);
        if (fabs(size - 2) <= doubt + 4 * FLT_EPSILON)
            return -1;
        if (size > 2)
            return step;
        doubt = (2 * size + doubt) * doubt + 4 * FLT_EPSILON * (size * size + 1);
        double next_x = x * x - y * y + JULIA_REAL;
        y = 2 * x * y + JULIA_IMAGINARY;
        x = next_x;
    }
    return JULIA_STEPS;
}

static void paint_julia(const fsy_image *steps, fsy_image *picture)
{
    for (size_t i = 0; i < (size_t)JULIA_WIDTH * JULIA_HEIGHT; i++) {
        float share = fsy_image_get(steps, i) / JULIA_STEPS;
        fsy_image_set(picture, 3 * i, 1.5f * share);
        fsy_image_set(picture, 3 * i + 1, share);
        fsy_image_set(picture, 3 * i + 2, sqrtf(share) - 0.5f * share);
    }
}

void selftest_julia(fsy_session *session, fsy_check *check)
{
    gpu *gpu = session->gpu;
    const double left = -JULIA_PIXEL * JULIA_WIDTH / 2, top = JULIA_PIXEL * JULIA_HEIGHT / 2;
    gpu_texture *target = gpu_acquire(gpu, "julia steps", JULIA_WIDTH, JULIA_HEIGHT, GPU_R32F);
    check->rate = millions_a_second(gpu, &(gpu_pass){
                                             .shader = "selftest/julia",
                                             .uniforms = {{"corner", {left, top}},
                                                          {"spacing", {JULIA_PIXEL, -JULIA_PIXEL}},
                                                          {"c", {JULIA_REAL, JULIA_IMAGINARY}},
                                                          {"steps", {JULIA_STEPS}}},
                                             .target = target,
                                         });
    fsy_image steps = selftest_image(gpu, JULIA_WIDTH, JULIA_HEIGHT, 1, FSY_F32);
    check->picture = selftest_image(gpu, JULIA_WIDTH, JULIA_HEIGHT, 3, FSY_U8);
    gpu_read_image(gpu, target, &steps, 0);
    gpu_release(gpu, &target);
    if (gpu_status(gpu) == FSY_OK) {
        const float *found = steps.pixels;
        for (int y = 0; y < JULIA_HEIGHT; y++) {
            for (int x = 0; x < JULIA_WIDTH; x++, found++) {
                int expected = julia_steps(left + x * JULIA_PIXEL, top - y * JULIA_PIXEL);
                check->error += expected >= 0 && *found != (float)expected;
            }
        }
        paint_julia(&steps, &check->picture);
    }
    fsy_image_free(&steps);
}

static void compare_counts(gpu *gpu, const gpu_texture *counts, const fsy_image *places,
                           fsy_check *check)
{
    union {
        float real;
        uint32_t whole;
    } found[COUNTS_SIDE][COUNTS_SIDE];
    gpu_read(gpu, counts, found);
    if (gpu_status(gpu) != FSY_OK)
        return;
    int expected[COUNTS_SIDE][COUNTS_SIDE] = {{0}};
    const uint8_t *place = places->pixels;
    for (int i = 0; i < SCATTER_SIDE * SCATTER_SIDE; i++, place += 2) {
        int x = place[0] / 4 - 1, y = place[1] / 4 - 1;
        if (x >= 0 && y >= 0 && x < COUNTS_SIDE && y < COUNTS_SIDE)
            expected[y][x]++;
    }
    bool is_whole = counts->format == GPU_R32UI;
    for (int y = 0; y < COUNTS_SIDE; y++)
        for (int x = 0; x < COUNTS_SIDE; x++)
            selftest_compare(check, is_whole ? (double)found[y][x].whole : found[y][x].real,
                             expected[y][x]);
}

void selftest_scatter(fsy_session *session, fsy_check *check)
{
    gpu *gpu = session->gpu;
    fsy_image places = selftest_noise(gpu, SCATTER_SIDE, SCATTER_SIDE, 2, FSY_U8, 3);
    gpu_texture *uploaded = gpu_upload(gpu, "places", &places, 0);
    gpu_texture *counts =
        gpu_acquire(gpu, "counts", COUNTS_SIDE, COUNTS_SIDE, gpu_count_format(gpu));
    for (int run = 0; run < 2; run++) {
        double start = selftest_clock(gpu);
        gpu_scatter(gpu, SCATTER_SIDE, SCATTER_SIDE,
                    &(gpu_pass){.shader = "selftest/scatter",
                                .inputs = {{"places", uploaded}},
                                .target = counts});
        check->rate = 1e-6 * SCATTER_SIDE * SCATTER_SIDE / (selftest_clock(gpu) - start);
    }
    compare_counts(gpu, counts, &places, check);
    gpu_release(gpu, &uploaded);
    gpu_release(gpu, &counts);
    fsy_image_free(&places);
}
