// What the frame shows at each node of the surface, in the key's light (rgb), and the tracker's
// trust that it is that node (w); -1 out of the window.
// Second output: where that came from in the last frame, from this node (xy), and the surface's own
// step (zw), both in the key's nodes.
#include "retouch/window.glsl"

uniform sampler2D mesh, last_mesh, light;
uniform sampler2D colour, motion, offsets;

const float SAME_PLACE = 1.5; // nodes

vec4 shade(ivec2 pixel, out vec4 second)
{
    load_nodes(offsets);
    vec2 place = vec2(pixel), keyed = to_pixel(key_window, place);
    vec2 now = keyed + between_cells(mesh, place).xy, before = keyed + between_cells(last_mesh, place).xy;
    vec2 node = to_node(window, now), nearest = floor(node + 0.5);
    vec2 came = to_pixel(last_window, node + at(motion, nearest).xy);
    mat2 back = turn_back() / key_window.z;
    second = vec4(back * (came - before), back * (now - before));
    vec3 tracked = at(offsets, nearest).xyz;
    float trust = tracked.z * (1.0 - smoothstep(SAME_PLACE, 2.0 * SAME_PLACE, distance(node + tracked.xy, place)));
    return vec4(at(colour, node).rgb / between_cells(light, place).rgb, is_on_grid(node) ? trust : -1.0);
}
