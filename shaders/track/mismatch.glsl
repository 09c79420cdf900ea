// The mismatch says how badly the key's frame explains this one. It is the difference in colour
// over the difference that noise and resampling alone would give, so about 1 is a good match.
#include "common/colour.glsl"

const float LEAST_NOISE = 3.0;   // grey levels
const float EDGE_SLACK = 0.4;    // nodes: an edge may be off by this much
const float WORST_LEVELS = 48.0; // a larger difference counts no more

// The mean over the channels, in squared grey levels.
float squared_difference(vec4 a, vec4 b)
{
    vec3 difference = min(abs(a.rgb - b.rgb) * GREY_LEVELS, WORST_LEVELS);
    return dot(difference, difference) / 3.0;
}

float mismatch_of(float squared_levels, float squared_gradient)
{
    return sqrt(squared_levels /
                (LEAST_NOISE * LEAST_NOISE + EDGE_SLACK * EDGE_SLACK * squared_gradient));
}
