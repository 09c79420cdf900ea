// What the passes that find and follow a subject share. They work on the shrunk frame, and count in
// its pixels.
#include "flow/sampling.glsl"

const int CELL = 8; // pixels a side, as SUBJECT_CELL
const int BLOCK = 4; // pixels a side, for which the sureness is found
const float GREY_LEVELS = 255.0;

// 1 for no difference, a half at `tolerance`, and never quite 0.
float likeness(float difference, float tolerance)
{
    return 1.0 / (1.0 + difference * difference / (tolerance * tolerance));
}

// Log odds from two distances: positive if that to the subject is the shorter.
float compare(float to_subject, float to_background, float noise)
{
    return log((to_background + noise) / (to_subject + noise));
}

// Of a texture with a texel a cell. Needs a linear sampler.
vec4 sample_cells(sampler2D cells, ivec2 pixel)
{
    return sample_at(cells, (vec2(pixel) + 0.5) / float(CELL) - 0.5);
}

// Of a texture of any size that covers a picture of `size` pixels.
vec4 sample_over(sampler2D image, ivec2 pixel, ivec2 size)
{
    return textureLod(image, (vec2(pixel) + 0.5) / vec2(size), 0.0);
}
