/* Small fields for the tests of the passes. */
#ifndef VIDEO_PAINT_FIELDS_H
#define VIDEO_PAINT_FIELDS_H

#include "video/paint/probe.h"

/* Cases worked out by hand are square, and random input has odd sizes. */
enum { SIDE = 16, CELLS = SIDE / 4, WIDTH = 23, HEIGHT = 17 };

/* Tolerances. A device's bilinear weights may have as few as eight bits. */
#define FILTERED 0.02f
#define EXACT 1e-4f

static inline float_image flat(vec4 value)
{
    return flat_floats(SIDE, SIDE, value);
}

static inline float_image flat_cells(vec4 value)
{
    return flat_floats(CELLS, CELLS, value);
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

/* Changes `ground` in place, and returns it. */
static inline float_image with_column(float_image ground, int x, vec4 value)
{
    for (int y = 0; y < ground.height; y++)
        ground.texels[y * ground.width + x] = value;
    return ground;
}

static inline float_image noise(float low, float high)
{
    return random_floats(WIDTH, HEIGHT, low, high);
}

#define ONES flat((vec4){1, 1, 1, 1})
#define ZEROS flat((vec4){0})
#define TRUSTED flat((vec4){0, 0, 1})

#define NO_ALPHA ((gpu_uniform){"alpha", {-1}})

#endif
