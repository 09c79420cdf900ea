// The gain (rgb) that takes a pixel's source from its reference's lighting to this frame's: the
// last gain, carried along the motion, times the change in the surroundings since the last frame.
#include "remove/gain.glsl"
#include "remove/sources.glsl"

uniform sampler2D motion, sources, last_sources, last_gain;

vec4 shade(ivec2 pixel)
{
    ivec2 last = pixel_near(vec2(pixel) + texelFetch(motion, pixel, 0).zw);
    bool starts_anew = moves_to_last_picture(source_at(last_sources, last)) ||
                       source_at(sources, pixel).reference == LAST_BACKDROP;
    vec3 carried = starts_anew ? vec3(1.0) : fetch_clamped(last_gain, last).rgb;
    return vec4(carried * step_gain(pixel), 1.0);
}
