// Whether a point of the key belongs to the subject, whose paint includes its rim.
#include "track/nodes.glsl"

uniform sampler2D rim; // from rim.glsl, sampled linearly

// The limit is under a half, so that a line's soft edge goes with it.
bool is_owned(vec2 source)
{
    const float LEAST_OWNED = 0.3;
    return at(rim, source).x > LEAST_OWNED;
}

// Seams move, and the vote reaches past them, so paint this near to the rim would soon show it.
bool is_near_rim(vec2 source)
{
    float sum = 0.0;
    for (int i = 0; i < 4; i++)
        sum += at(rim, source + 2.0 * square_tap(i, 2)).x;
    return sum > 0.0;
}
