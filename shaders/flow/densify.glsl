// Gives each pixel a motion from the four nearest cells of a coarser grid: patches, or a smaller
// flow. Where they agree it interpolates. Where they do not, a mean would belong to neither side,
// so each is weighted by its photometric error at this pixel.
// Cells and output: the motion (xy), the change of luma (z) and, from patches, the residual (w).
#include "common/fetch.glsl"
#include "common/robust.glsl"

uniform sampler2D from, to, cells; // `to` is sampled linearly
uniform float spacing;             // of the cells, in pixels
uniform float first_centre;        // the pixel on which the first cell is centred
uniform float scale;               // of their motion

const float AGREED_PIXELS = 0.3;
const float FIT_SCALE = 2.0;  // grey levels
const float FAR_WEIGHT = 0.1; // so that a pixel on a cell's centre still has a choice

vec4 shade(ivec2 pixel)
{
    vec2 texel = TEXEL_SIZE(from), cell_texel = TEXEL_SIZE(cells);
    vec2 position = (vec2(pixel) - first_centre) / spacing;
    vec2 corner = floor(position), f = position - corner;
    vec4 near = vec4(1.0 - f.x, f.x, 1.0 - f.x, f.x) * vec4(1.0 - f.yy, f.yy);
    mat4 around;
    for (int i = 0; i < 4; i++)
        around[i] = FETCH(cells, corner + vec2(i & 1, i >> 1), cell_texel);
    vec4 mean = around * near, units = vec4(scale, scale, 1.0, 1.0);
    float deviation = 0.0;
    for (int i = 0; i < 4; i++)
        deviation = max(deviation, squared(around[i].xy - mean.xy));
    if (deviation > AGREED_PIXELS * AGREED_PIXELS) {
        vec3 own = FETCH(from, pixel, texel).xyz;
        vec4 weights;
        for (int i = 0; i < 4; i++) {
            vec3 difference = FETCH(to, vec2(pixel) + units.x * around[i].xy, texel).xyz - own;
            difference.x -= around[i].z;
            weights[i] = cauchy(squared(difference), FIT_SCALE);
        }
        weights *= weights * (near + FAR_WEIGHT);
        mean = around * (weights / dot(weights, vec4(1.0)));
    }
    return mean * units;
}
