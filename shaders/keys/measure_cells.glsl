// What the choice of keys needs of each cell, as a survey_cell. x, y: for how many frames before
// and after this one its point is in view. z: its speed, in `speed_unit` pixels a frame. w: the
// picture's mean squared gradient, which measures sharpness.
#include "common/sampling.glsl"

uniform sampler2D before, after, flow, picture;
uniform float speed_unit;
uniform int gradient_step; // pixels

const int TAPS = 8; // along each side of a cell

float grey_at(ivec2 pixel)
{
    return dot(fetch_clamped(picture, pixel).rgb, vec3(1.0 / 3.0));
}

vec4 shade(ivec2 cell)
{
    vec2 cells = vec2(textureSize(before, 0)), size = vec2(textureSize(picture, 0));
    float energy = 0.0;
    for (int i = 0; i < TAPS * TAPS; i++) {
        vec2 within = (vec2(i % TAPS, i / TAPS) + 0.5) / float(TAPS);
        ivec2 pixel = ivec2((vec2(cell) + within) / cells * size);
        vec2 gradient = vec2(grey_at(pixel + gradient_step * RIGHT),
                             grey_at(pixel + gradient_step * DOWN)) - grey_at(pixel);
        energy += dot(gradient, gradient);
    }
    ivec2 middle = ivec2((vec2(cell) + 0.5) / cells * vec2(textureSize(flow, 0)));
    return vec4(texelFetch(before, cell, 0).x, texelFetch(after, cell, 0).x,
                length(texelFetch(flow, middle, 0).xy) / speed_unit, energy / float(TAPS * TAPS));
}
