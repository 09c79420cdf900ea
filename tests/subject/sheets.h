/* Small pictures for the tests of passes. */
#ifndef SUBJECT_SHEETS_H
#define SUBJECT_SHEETS_H

#include "support/pass_fixture.h"

#define LEVEL (1 / 255.0f)

static inline float_image flat(vec4 value)
{
    return flat_floats(16, 16, value);
}

static inline float_image pair_of(vec4 left, vec4 right)
{
    return sloped_floats(2, 1, left, right - left, (vec4){0});
}

/* The first component changes across it. */
static inline float_image ramp_of(int side, float at_left, float step)
{
    return sloped_floats(side, side, (vec4){at_left}, (vec4){step}, (vec4){0});
}

#endif
