/* Pictures of 8 by 8 pixels for the tests of removal's passes. */
#ifndef VIDEO_REMOVE_FIXTURES_H
#define VIDEO_REMOVE_FIXTURES_H

#include "support/pass_fixture.h"

#define LEVEL (1 / 255.0f)
#define FLAT(...) flat_floats(8, 8, (vec4){__VA_ARGS__})
#define HOLE FLAT(1, 1, 1)
#define NO_HOLE FLAT(0)

enum { LAST_BACKDROP = -2, THIS_FRAME = -1, INPAINTED = 2000, UNKNOWN = 4000 };

static const gpu_uniform CELLS = {"cell_side", {4}};

/* `inner` in the columns from 2 to 5, and `outer` beside them. */
static inline float_image band(vec4 outer, vec4 inner)
{
    float_image made = FLAT(0);
    for (int i = 0; i < 64; i++)
        made.texels[i] = i % 8 >= 2 && i % 8 <= 5 ? inner : outer;
    return made;
}

static inline float_image ramp(vec4 start, vec4 across)
{
    return sloped_floats(8, 8, start, across, (vec4){0});
}

#endif
