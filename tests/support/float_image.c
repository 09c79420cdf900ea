#include "support/float_image.h"

#include "base/maths.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

const int SIDE_X[4] = {-1, 1, 0, 0}, SIDE_Y[4] = {0, 0, -1, 1};

vec4 floats_at(float_image from, int x, int y)
{
    return from
        .texels[clamp_int(y, 0, from.height - 1) * from.width + clamp_int(x, 0, from.width - 1)];
}

vec4 floats_between(float_image from, float x, float y)
{
    int left = (int)floorf(x), top = (int)floorf(y);
    float across = x - (float)left, down = y - (float)top;
    vec4 upper =
        floats_at(from, left, top) * (1 - across) + floats_at(from, left + 1, top) * across;
    vec4 lower =
        floats_at(from, left, top + 1) * (1 - across) + floats_at(from, left + 1, top + 1) * across;
    return upper * (1 - down) + lower * down;
}

bool floats_holds(float_image from, float x, float y)
{
    return x >= -0.5 && y >= -0.5 && x <= from.width - 0.5 && y <= from.height - 0.5;
}

float planar_length(vec4 vector)
{
    return hypotf(vector[0], vector[1]);
}

float_image twin_input(const twin_arguments *arguments, const char *name)
{
    for (int i = 0; i < TWIN_MAX_ARGUMENTS && arguments->inputs[i].name; i++)
        if (strcmp(arguments->inputs[i].name, name) == 0)
            return arguments->inputs[i].texels;
    abort();
}

float twin_uniform(const twin_arguments *arguments, const char *name)
{
    for (int i = 0; i < TWIN_MAX_ARGUMENTS && arguments->uniforms[i].name; i++)
        if (strcmp(arguments->uniforms[i].name, name) == 0)
            return (float)arguments->uniforms[i].value[0];
    abort();
}

float clamp_float(float value, float low, float high)
{
    return fminf(fmaxf(value, low), high);
}
