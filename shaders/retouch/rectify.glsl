// Warps the frame back onto the key's window, and into the key's light. See rectified.glsl.
// Second output: where the node's content was in the last frame, from this node (xy), and the
// surface's own step (zw), both in the key's nodes.
#include "retouch/rectified.glsl"
#include "retouch/window.glsl"

uniform sampler2D mesh, last_mesh, light;
uniform sampler2D colour, motion, offsets;

const float SAME_PLACE = 1.5; // nodes: the tracker and the mesh agree within this

vec4 shade(ivec2 pixel, out vec4 second)
{
    load_nodes(offsets);
    vec2 place = vec2(pixel), keyed = to_pixel(key_window, place);
    vec2 now = keyed + between_cells(mesh, place).xy;
    vec2 before = keyed + between_cells(last_mesh, place).xy;
    vec2 node = to_node(window, now), nearest = floor(node + 0.5);
    vec2 came = to_pixel(last_window, node + at(motion, nearest).xy);
    mat2 back = inverse_jacobian() / key_window.z;
    second = vec4(back * (came - before), back * (now - before));
    vec3 tracked = at(offsets, nearest).xyz;
    float apart = distance(node + tracked.xy, place);
    float trust = tracked.z * (1.0 - smoothstep(SAME_PLACE, 2.0 * SAME_PLACE, apart));
    return vec4(at(colour, node).rgb / between_cells(light, place).rgb,
                is_on_grid(node) ? trust : OUTSIDE_WINDOW);
}
