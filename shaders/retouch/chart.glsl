// Adds a patch to a chart of the frame: the way from each pixel to its place in the key (xy), the
// trust (z) and the error (w). It stays 0 away from the edits, where nothing is tracked.
#include "retouch/place.glsl"

uniform sampler2D last, support;

vec4 shade(ivec2 pixel)
{
    load_nodes(sight);
    vec3 place = find_place(vec2(pixel));
    vec2 node = to_node(key_window, place.xy);
    bool is_tracked = place.z > 0.5 && is_on_grid(node) && nearness(between_cells(support, node).x) > 0.1;
    return is_tracked ? vec4(place.xy - vec2(pixel), at(sight, node).yz) : texelFetch(last, pixel, 0);
}
