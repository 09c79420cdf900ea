/* Single samples of an image, on a 0..1 scale. */
#ifndef SUPPORT_PIXELS_H
#define SUPPORT_PIXELS_H

#include "base/maths.h"
#include "fragsynth.h"

#define FOR_EACH_PIXEL(x, y, image)                                                                \
    for (int y = 0; (y) < (image).height; (y)++)    /* NOLINT(bugprone-macro-parentheses) */       \
        for (int x = 0; (x) < (image).width; (x)++) /* NOLINT(bugprone-macro-parentheses) */

static inline size_t sample_index(fsy_image image, int x, int y, int channel)
{
    int pixel = clamp_int(y, 0, image.height - 1) * image.width + clamp_int(x, 0, image.width - 1);
    return (size_t)pixel * (size_t)image.channels + (size_t)channel;
}

/* Clamps at the border. */
static inline double sample_at(fsy_image image, int x, int y, int channel)
{
    return fsy_image_get(&image, sample_index(image, x, y, channel));
}

static inline void put_sample(fsy_image image, int x, int y, int channel, double value)
{
    fsy_image_set(&image, sample_index(image, x, y, channel), (float)value);
}

#endif
