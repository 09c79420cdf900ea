// A window is a part of a frame, as a grid of nodes: its corner (xy) and a node's side (z), in
// pixels. A surface is described over the key's window, by a mesh of cells that says how far each
// has moved. Whole numbers are the centres of pixels and nodes.
#include "track/cells.glsl"
#include "track/nodes.glsl"

uniform vec3 key_window, last_window, window;
uniform vec4 jacobian; // of the frame's position by the key's, as a mean over the edit
uniform vec2 speed;    // the edit's last step, in pixels

vec2 to_pixel(vec3 of, vec2 node)
{
    return of.xy + (node + 0.5) * of.z - 0.5;
}

vec2 to_node(vec3 of, vec2 pixel)
{
    return (pixel + 0.5 - of.xy) / of.z - 0.5;
}

// Takes a step in the frame back to the key.
mat2 inverse_jacobian()
{
    const float LEAST_AREA = 0.02;
    return mat2(jacobian.w, -jacobian.y, -jacobian.z, jacobian.x) /
           max(determinant(mat2(jacobian)), LEAST_AREA);
}

// 1 on the edit and beside it, and 0 far from it. `support` is the blurred mask of its cells.
float nearness(float support)
{
    return min(4.0 * support, 1.0);
}
