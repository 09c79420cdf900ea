// Turns a repeating source clockwise, its centre onto the target's.
// It interpolates by hand, since a sampler knows nothing of alpha and has 8-bit weights on a GPU.
#include "filter/average.glsl"

uniform sampler2D source;
uniform vec2 target_size;
uniform vec2 turn; // cosine, sine

vec4 shade(ivec2 pixel)
{
    ivec2 size = textureSize(source, 0);
    vec2 offset = vec2(pixel) + 0.5 - 0.5 * target_size;
    vec2 position = mat2(turn.x, -turn.y, turn.y, turn.x) * offset + 0.5 * vec2(size) - 0.5;
    vec2 corner = floor(position), share = position - corner;

    // % is undefined for negative numbers.
    ivec2 low = ivec2(corner) - size * (ivec2(floor(corner / vec2(size))) - 1);
    ivec2 high = (low + 1) % size;
    low %= size;

    Average average = start_average();
    add_to_average(average, texelFetch(source, low, 0), (1.0 - share.x) * (1.0 - share.y));
    add_to_average(average, texelFetch(source, ivec2(high.x, low.y), 0), share.x * (1.0 - share.y));
    add_to_average(average, texelFetch(source, ivec2(low.x, high.y), 0), (1.0 - share.x) * share.y);
    add_to_average(average, texelFetch(source, high, 0), share.x * share.y);
    return end_average(average);
}
