/* What the paint's passes need beyond pass_fixture.h. Many are tuned by eye, so their tests look at
 * a result and bound it, and some have variants or more inputs than a twin may. */
#ifndef VIDEO_PAINT_PROBE_H
#define VIDEO_PAINT_PROBE_H

#include "support/pass_fixture.h"
#include "support/picture.h"

typedef struct probe_variant {
    const char *defines;
    twin_arguments more; /* inputs only */
} probe_variant;

typedef struct probe_result {
    float_image first, second;
} probe_result;

probe_result probe_pass(void **state, pass_fixture given, probe_variant variant);

/* Both outputs of the plain variant at one pixel. */
twin_output probe_pixel(void **state, pass_fixture pass, int x, int y);

/* A copy of the pass with one of its arguments replaced. */
pass_fixture with_input(pass_fixture pass, const char *name, float_image texels);
pass_fixture with_uniform(pass_fixture pass, const char *name, double value);

/* A constant from a shader's text, which is a number or a quotient of two, so that a twin checks
 * the method and does not repeat its tuning. `path` is like "paint/detail_layer.glsl". */
float tuned_constant(const char *path, const char *name);

/* All four components, as worked out by hand. */
#define assert_texel(found, ...) assert_texel_at(found, (vec4){__VA_ARGS__}, __FILE__, __LINE__)
void assert_texel_at(vec4 found, vec4 expected, const char *file, int line);

#endif
