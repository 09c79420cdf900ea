/* Pictures of four floats a pixel, and the form that the twins of flow and video passes take. */
#ifndef SUPPORT_FLOAT_IMAGE_H
#define SUPPORT_FLOAT_IMAGE_H

#include "gpu/gpu.h"

typedef float vec4 __attribute__((vector_size(16), aligned(4)));

typedef struct float_image {
    int width, height;
    vec4 *texels;
} float_image;

/* Both clamp at the border. The second is bilinear, with texel centres at whole numbers. */
vec4 floats_at(float_image from, int x, int y);
vec4 floats_between(float_image from, float x, float y);
bool floats_holds(float_image from, float x, float y);

/* Of the first two components. */
float planar_length(vec4 vector);

float clamp_float(float value, float low, float high);

#define TWIN_MAX_ARGUMENTS 12

typedef struct twin_arguments {
    struct {
        const char *name;
        float_image texels;
        bool is_nearest; /* otherwise it is sampled linearly */
    } inputs[TWIN_MAX_ARGUMENTS];
    gpu_uniform uniforms[TWIN_MAX_ARGUMENTS];
} twin_arguments;

float_image twin_input(const twin_arguments *arguments, const char *name);
float twin_uniform(const twin_arguments *arguments, const char *name);

typedef struct twin_output {
    vec4 first, second;
} twin_output;

typedef twin_output pass_twin(const twin_arguments *arguments, int x, int y);

/* Left, right, up and down. */
extern const int SIDE_X[4], SIDE_Y[4];

#endif
