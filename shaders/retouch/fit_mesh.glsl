// Moving least squares: each cell of the new mesh takes the affine map that best fits the targets
// around it. So the mesh bends with a surface but has no ripples, and lettering stays legible.
// Second output: the tracker's gain where the cell now lies.
#include "retouch/window.glsl"

uniform sampler2D targets, gain;
uniform sampler2D any_nodes; // only for the window's size

const int SIDE = 13;     // cells
const float SIGMA = 2.5; // cells

vec4 shade(ivec2 cell, out vec4 second)
{
    load_nodes(targets);
    vec2 own = at(targets, vec2(cell)).xy;
    mat3 normal = mat3(1e-6);
    mat2x3 right_side = mat2x3(0.0);
    for (int i = 0; i < SIDE * SIDE; i++) {
        vec3 basis = vec3(square_tap(i, SIDE), 1.0);
        vec3 target = at(targets, vec2(cell) + basis.xy).xyz;
        float weight = target.z * exp(-0.5 * dot(basis.xy, basis.xy) / (SIGMA * SIGMA)) *
                       float(is_on_grid(vec2(cell) + basis.xy));
        normal += weight * outerProduct(basis, basis);
        right_side += weight * outerProduct(basis, target.xy - own);
    }
    vec2 moved = own + inverse(normal)[2] * right_side;
    load_nodes(any_nodes);
    second = at(gain, to_node(window, to_pixel(key_window, cell_centre(cell)) + moved));
    return vec4(moved, 0.0, 0.0);
}
