/* Small fields for the tests of the passes. */
#ifndef VIDEO_PAINT_FIELDS_H
#define VIDEO_PAINT_FIELDS_H

#include "support/pass_fixture.h"

enum { SIDE = 16, CELLS = SIDE / 4 };

static inline float_image flat(vec4 value)
{
    return flat_floats(SIDE, SIDE, value);
}

static inline float_image grey(float levels)
{
    return flat((vec4){levels, levels, levels} / 255);
}

static inline float_image across(vec4 slope)
{
    return sloped_floats(SIDE, SIDE, (vec4){0}, slope, (vec4){0});
}

/* `left` up to the middle, and `right` from there. */
static inline float_image halves(vec4 left, vec4 right)
{
    float_image made = flat(left);
    for (int i = 0; i < SIDE * SIDE; i++)
        made.texels[i] = i % SIDE < SIDE / 2 ? left : right;
    return made;
}

#define ONES flat((vec4){1, 1, 1, 1})
#define ZEROS flat((vec4){0})
#define TRUSTED flat((vec4){0, 0, 1})

#define NO_ALPHA ((gpu_uniform){"alpha", {-1}})

#endif
