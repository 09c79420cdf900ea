// The shutter with the least error, to a fraction by a parabola through its neighbours' errors.
// Blur also takes the noise out of the key, so a small gain is no sign of it.
#include "retouch/shutter.glsl"

uniform sampler2D errors; // from blur_errors.glsl

const vec2 GAIN_RAMP = vec2(0.2, 0.35); // of the error without blur

float error_of(int index)
{
    float sum = 1e-6;
    for (int row = 0; row < SHUTTER_SAMPLES; row++)
        sum += texelFetch(errors, ivec2(clamp(index, 0, shutter_count - 1), row), 0).x;
    return sum;
}

vec4 shade(ivec2 pixel)
{
    float sharp = error_of(0), least = sharp;
    int best = 0;
    for (int index = 1; index < shutter_count; index++) {
        float error = error_of(index);
        best = error < least ? index : best;
        least = min(error, least);
    }
    float before = error_of(best - 1), after = error_of(best + 1);
    float fraction = 0.5 * (before - after) / max(before + after - 2.0 * least, 1e-6);
    float index = best == shutter_count - 1 ? float(best) : float(best) + fraction;
    return vec4(shutter_of(index) * smoothstep(GAIN_RAMP.x, GAIN_RAMP.y, 1.0 - least / sharp));
}
