/* Each check sets `error` and `rate`, or latches a failure. */
#ifndef SELFTEST_SELFTEST_H
#define SELFTEST_SELFTEST_H

#include "api/session.h"
#include "fragsynth/selftest.h"

typedef void selftest_check(fsy_session *session, fsy_check *check);

selftest_check selftest_transfer, selftest_rotation, selftest_julia, selftest_scatter;
selftest_check selftest_convolution, selftest_synthesis;

/* A zeroed image; or one without pixels, and a latched failure. */
fsy_image selftest_image(gpu *gpu, int width, int height, int channels, fsy_depth depth);

/* The same from seeded noise. As floats these are multiples of 2^-16, so their sums are exact. */
fsy_image selftest_noise(gpu *gpu, int width, int height, int channels, fsy_depth depth,
                         uint32_t seed);

/* Waits for the device, then reads the host's clock. */
double selftest_clock(gpu *gpu);

/* Keeps the largest difference so far in `error`. NaN counts as infinite. */
void selftest_compare(fsy_check *check, double found, double expected);

#endif
