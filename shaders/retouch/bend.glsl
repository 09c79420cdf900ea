// The new mesh: at each cell, the affine map that best fits the aims about it. So it bends with a
// surface but has no ripples, and lettering stays legible. Second output: the light there.
#include "retouch/window.glsl"

uniform sampler2D aims, gain, any_nodes;

const int SIDE = 13;     // cells
const float SIGMA = 2.5; // cells

vec4 shade(ivec2 cell, out vec4 second)
{
    load_nodes(aims);
    vec2 own = at(aims, vec2(cell)).xy;
    mat3 normal = mat3(1e-6);
    mat2x3 pull = mat2x3(0.0);
    for (int i = 0; i < SIDE * SIDE; i++) {
        vec3 basis = vec3(square_tap(i, SIDE), 1.0), aim = at(aims, vec2(cell) + basis.xy).xyz;
        float weight = aim.z * exp(-0.5 * dot(basis.xy, basis.xy) / (SIGMA * SIGMA)) *
                       float(is_on_grid(vec2(cell) + basis.xy));
        normal += weight * outerProduct(basis, basis);
        pull += weight * outerProduct(basis, aim.xy - own);
    }
    vec2 moved = own + inverse(normal)[2] * pull;
    load_nodes(any_nodes);
    second = at(gain, to_node(window, to_pixel(key_window, cell_centre(cell)) + moved));
    return vec4(moved, 0.0, 0.0);
}
