// Finds the two labels that meet near each shrunk pixel, between which the matte will blend.
// Output: a packed Boundary.
#include "common/sampling.glsl"
#include "roto/boundary.glsl"

uniform sampler2D labels; // the probability of any object (x), and the likeliest's label (y)

const int BOUNDARY_RADIUS = 2; // pixels
const float FULL_INSET = 8.0;  // squared pixels from another label

float label_at(ivec2 pixel)
{
    vec2 assigned = fetch_clamped(labels, pixel).xy;
    return assigned.x > 0.5 ? assigned.y : 0.0;
}

vec4 shade(ivec2 pixel)
{
    const int SIDE = 2 * BOUNDARY_RADIUS + 1;
    const float FAR = float(SIDE * SIDE);
    float own = label_at(pixel), other = own, nearest = FAR;
    for (int i = 0; i < SIDE * SIDE; i++) {
        ivec2 offset = ivec2(i % SIDE, i / SIDE) - BOUNDARY_RADIUS;
        float label = label_at(pixel + offset), apart = dot(vec2(offset), vec2(offset));
        bool is_nearer = label != own && apart < nearest;
        other = is_nearer ? label : other;
        nearest = is_nearer ? apart : nearest;
    }
    return pack_boundary(Boundary(vec2(own, other), min(nearest / FULL_INSET, 1.0)));
}
