/* Runs one pass on pictures of floats, for comparing with values worked out by hand or a twin. */
#ifndef SUPPORT_PASS_FIXTURE_H
#define SUPPORT_PASS_FIXTURE_H

#include "support/device.h"
#include "support/float_image.h"

typedef struct pass_fixture {
    const char *shader;
    int width, height;
    int components, second_components; /* those that mean something in each output */
    twin_arguments arguments;
    const char *defines;
} pass_fixture;

/* Pictures from these calls last until free_floats(), the group's teardown. */
float_image blank_floats(int width, int height);
float_image flat_floats(int width, int height, vec4 value);
float_image random_floats(int width, int height, float low, float high);
/* `at_origin` plus x times `across` plus y times `down`. */
float_image sloped_floats(int width, int height, vec4 at_origin, vec4 across, vec4 down);
/* Numbers in the first component of one row. */
#define row_of(...)                                                                                \
    row_floats((const float[]){__VA_ARGS__}, sizeof((float[]){__VA_ARGS__}) / sizeof(float))
float_image row_floats(const float *values, int count);
float_image twin_floats(pass_twin *twin, int width, int height, twin_arguments arguments);
float_image read_floats(gpu *gpu, const gpu_texture *texture);
int free_floats(void **state);

gpu_texture *upload_floats(gpu *gpu, float_image texels);

/* Asserts both outputs at one pixel. */
void expect_pixel(void **state, pass_fixture pass, int x, int y, twin_output expected);

/* Asserts that all pixels agree with the twin to `tolerance`, but for at most `outliers`: a pass
 * that decides by a threshold may round to the other side of it. */
void expect_twin(void **state, pass_fixture pass, pass_twin *twin, float tolerance, int outliers);

#endif
