// Doubles a flow's size. Where motion breaks, interpolation invents one that belongs to neither
// side, so the pixel tries the most different motion nearby and takes it if it fits better.
#include "flow/sampling.glsl"

uniform sampler2D from, to, coarse;

const float BREAK_PIXELS = 1.0;

float difference(ivec2 pixel, vec2 motion)
{
    return abs(sample_at(to, vec2(pixel) + motion).r - fetch_clamped(from, pixel).r);
}

float mismatch(ivec2 pixel, vec2 motion)
{
    return difference(pixel, motion) + difference(pixel + UP + LEFT, motion) +
           difference(pixel + DOWN + RIGHT, motion);
}

vec4 shade(ivec2 pixel)
{
    vec2 motion = 2.0 * sample_at(coarse, 0.5 * vec2(pixel) - 0.25).xy;
    vec2 rival = motion;
    ivec2 way = RIGHT;
    for (int side = 0; side < 4; side++, way = ivec2(-way.y, way.x)) {
        vec2 other = 2.0 * fetch_clamped(coarse, pixel / 2 + way).xy;
        if (distance(other, motion) > distance(rival, motion))
            rival = other;
    }
    if (distance(rival, motion) > BREAK_PIXELS && mismatch(pixel, rival) < mismatch(pixel, motion))
        motion = rival;
    return motion.xyxy;
}
