// Each pixel's label (x), where 0 is the background; the nearest other label (y), or its own if
// none is near; and how deep inside its region it is (z), from 0 to 1. Labels count in grey levels.
#include "subject/common.glsl"

uniform sampler2D labels;

const int RADIUS = 2;

float label_at(ivec2 pixel)
{
    vec2 assigned = fetch_clamped(labels, pixel).xy;
    return assigned.x > 0.5 ? assigned.y : 0.0;
}

vec4 shade(ivec2 pixel)
{
    const int SIDE = 2 * RADIUS + 1;
    const float FAR = float(SIDE * SIDE);
    float own = label_at(pixel), other = own, nearest = FAR;
    for (int i = 0; i < SIDE * SIDE; i++) {
        ivec2 offset = ivec2(i % SIDE, i / SIDE) - RADIUS;
        float label = label_at(pixel + offset), apart = dot(vec2(offset), vec2(offset));
        bool is_nearer = label != own && apart < nearest;
        other = is_nearer ? label : other;
        nearest = is_nearer ? apart : nearest;
    }
    return vec4(vec2(own, other) / GREY_LEVELS, min(nearest / 8.0, 1.0), 0.0);
}
