/* Runs one pass on sheets of floats, for comparing with values worked out by hand or a twin. */
#ifndef SUPPORT_PASS_FIXTURE_H
#define SUPPORT_PASS_FIXTURE_H

#include "support/device.h"
#include "support/float_image.h"

typedef struct trial {
    const char *shader;
    int width, height;
    int components, second_components; /* those that mean something in each output */
    twin_arguments arguments;
} trial;

/* Sheets from these calls last until free_sheets(), the group's teardown. */
sheet blank_sheet(int width, int height);
sheet flat_sheet(int width, int height, vec4 value);
sheet random_sheet(int width, int height, float low, float high);
/* `at_origin` plus x times `across` plus y times `down`. */
sheet sloped_sheet(int width, int height, vec4 at_origin, vec4 across, vec4 down);
/* Numbers in the first component of one row. */
#define row_of(...)                                                                                \
    row_sheet((const float[]){__VA_ARGS__}, sizeof((float[]){__VA_ARGS__}) / sizeof(float))
sheet row_sheet(const float *values, int count);
sheet twin_sheet(pass_twin *twin, int width, int height, twin_arguments arguments);
sheet read_sheet(gpu *gpu, const gpu_texture *texture);
int free_sheets(void **state);

gpu_texture *upload_sheet(gpu *gpu, sheet texels);

/* Asserts both outputs at one pixel. */
void expect_pixel(void **state, trial pass, int x, int y, twin_output expected);

/* Asserts that all pixels agree with the twin to `tolerance`, but for at most `outliers`: a pass
 * that decides by a threshold may round to the other side of it. */
void expect_twin(void **state, trial pass, pass_twin *twin, float tolerance, int outliers);

#endif
