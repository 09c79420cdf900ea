// The ST map pass: each pixel's source coordinate in the chosen key, from 0 to 1 with the origin at
// the bottom left.
// Second output: the trust pass, which is the greater of the two keys' trusts.
#include "common/st_map.glsl"
#include "track/nodes.glsl"

uniform sampler2D nnf, tracked;
uniform sampler2D later_nnf, later_tracked, choice;
uniform float node_size; // in pixels

vec4 shade(ivec2 pixel, out vec4 second)
{
    load_nodes(nnf);
    vec2 position = (vec2(pixel) + 0.5) / node_size - 0.5;
    bool is_later = texelFetch(choice, pixel, 0).r > 0.5;
    vec2 offset = is_later ? sample_field(later_nnf, position).xy : sample_field(nnf, position).xy;
    second = vec4(max(at(tracked, position).z, at(later_tracked, position).z));
    return st_coordinates(vec2(pixel) + 0.5 + node_size * offset, textureSize(choice, 0));
}
