// Moves the last frame's places along the flow. Second output: its position guide, likewise.
#include "track/seam.glsl"

uniform sampler2D flow, places, positions;
uniform float position_scale;

// Bilinear among the texels that continue the nearest one, so that a seam stays sharp instead of
// pointing halfway between two parts of the key. `unit` is a pixel in the map's terms.
vec2 follow(sampler2D map, vec2 position, float unit)
{
    ivec2 last = textureSize(map, 0) - 1;
    vec2 inside = clamp(position, vec2(0.0), vec2(last));
    ivec2 nearest = ivec2(inside + 0.5);
    vec2 rest = inside - vec2(nearest);
    ivec2 way = ivec2(sign(rest));
    vec2 own = texelFetch(map, nearest, 0).xy;
    vec2 bend = vec2(0.0);
    for (int i = 1; i < 4; i++) {
        ivec2 corner = ivec2(i & 1, i >> 1), offset = corner * way;
        vec2 change = texelFetch(map, nearest + offset, 0).xy - own - unit * vec2(offset);
        vec2 share = mix(1.0 - abs(rest), abs(rest), vec2(corner));
        if (length(change) < SEAM_PIXELS * unit)
            bend += share.x * share.y * change;
    }
    return own + bend + unit * (position - vec2(nearest));
}

vec4 shade(ivec2 pixel, out vec4 second)
{
    // Imported motion may mark unknown pixels with huge values.
    vec2 size = vec2(textureSize(flow, 0));
    vec2 position = vec2(pixel) + clamp(texelFetch(flow, pixel, 0).xy, -size, size);
    second = vec4(follow(positions, position, position_scale), 0.0, 0.0);
    return vec4(follow(places, position, 1.0), 0.0, 0.0);
}
