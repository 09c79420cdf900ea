/* Small pictures and checks for the tests of passes. */
#ifndef SUBJECT_SHEETS_H
#define SUBJECT_SHEETS_H

#include "gpu/program/source.h"
#include "support/pass_fixture.h"

#include <stdio.h>
#include <string.h>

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

/* Asserts that a shader declares an integer constant with that value. */
static inline void expect_shader_constant(const char *shader, const char *name, int value)
{
    char file[SHADER_NAME_CAPACITY], declaration[80];
    snprintf(file, sizeof file, "%s.glsl", shader);
    snprintf(declaration, sizeof declaration, "const int %s = %d;", name, value);
    for (const embedded_shader *each = embedded_shaders; each->name; each++)
        if (strcmp(each->name, file) == 0 && strstr((const char *)each->chars, declaration))
            return;
    fail_msg("%s lacks \"%s\"", file, declaration);
}

#endif
