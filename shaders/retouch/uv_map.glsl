// Adds a region to the frame's UV map: the offset from each pixel to its place in the key (xy),
// the trust (z) and the error (w). It stays 0 away from the edits, where nothing is tracked.
#include "retouch/inverse_warp.glsl"

uniform sampler2D last, support;

const float LEAST_NEARNESS = 0.1;

vec4 shade(ivec2 pixel)
{
    load_nodes(visibility);
    vec3 place = find_place(vec2(pixel));
    vec2 node = to_node(key_window, place.xy);
    bool is_tracked = place.z > 0.5 && is_on_grid(node) &&
                      nearness(between_cells(support, node).x) > LEAST_NEARNESS;
    return is_tracked ? vec4(place.xy - vec2(pixel), at(visibility, node).yz)
                      : texelFetch(last, pixel, 0);
}
