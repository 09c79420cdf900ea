/* What the checks share. */
#include "base/platform.h"
#include "selftest/selftest.h"

#include <math.h>

fsy_image selftest_image(gpu *gpu, int width, int height, int channels, fsy_depth depth)
{
    fsy_image image;
    gpu_latch(gpu, fsy_image_alloc(&image, width, height, channels, depth));
    return image;
}

fsy_image selftest_noise(gpu *gpu, int width, int height, int channels, fsy_depth depth,
                         uint32_t seed)
{
    fsy_image image = selftest_image(gpu, width, height, channels, depth);
    for (int i = 0; i < image.width * image.height * image.channels; i++) {
        seed = seed * 1664525u + 1013904223u;
        fsy_image_set(&image, (size_t)i, (float)(seed >> 16) / 65536);
    }
    return image;
}

double selftest_clock(gpu *gpu)
{
    gpu_finish(gpu);
    return platform_seconds();
}

void selftest_compare(fsy_check *check, double found, double expected)
{
    check->error = isnan(found) ? INFINITY : fmax(check->error, fabs(found - expected));
}
