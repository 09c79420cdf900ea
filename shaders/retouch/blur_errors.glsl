// How well the key's frame explains the rectified one, once it is blurred along the surface's step.
// Each column tries one shutter, as a share of that step, and each row sums one row of samples.
// x: the sum of the errors.
#include "retouch/rectified.glsl"
#include "retouch/shutter.glsl"
#include "track/nodes.glsl"

uniform sampler2D rectified, slips; // the two outputs of rectify.glsl
uniform sampler2D key_colour, visibility;

const int TAPS = 8;
const float MOST_ERROR = 24.0 / 255.0; // more is something else than blur

vec4 shade(ivec2 pixel)
{
    load_nodes(rectified);
    float shutter = shutter_of(float(pixel.x)), sum = 0.0;
    for (int i = 0; i < SHUTTER_SAMPLES; i++) {
        // Halfway between nodes, both pictures are softer than resampling has made the frame.
        vec2 node = floor((vec2(i, pixel.y) + 0.5) / (float(SHUTTER_SAMPLES) * texel)) + 0.5;
        vec2 smear = shutter * at(slips, node).zw;
        vec3 blurred = vec3(0.0);
        for (int tap = 0; tap < TAPS; tap++)
            blurred += at(key_colour, node + smear * ((float(tap) + 0.5) / float(TAPS) - 0.5)).rgb;
        vec4 seen = at(rectified, node);
        float error = min(abs(dot(blurred / float(TAPS) - seen.rgb, LUMA)), MOST_ERROR);
        sum += is_outside_window(seen) ? 0.0 : error * error * (1.0 - at(visibility, node).x);
    }
    return vec4(sum);
}
