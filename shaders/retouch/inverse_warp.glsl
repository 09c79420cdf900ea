// Inverts a region's mesh, by fixed-point iteration: which point of the key lies at a pixel.
#include "retouch/window.glsl"

uniform sampler2D mesh, visibility;
uniform vec4 centre; // the edit's in the key, and how far that has moved
uniform vec4 box;    // its corner and size in the key

// Beyond the edit the mesh may follow other things, so there the edit's own affine map goes on.
vec2 moved_at(vec2 place, vec2 cell_texel)
{
    // The outermost cells' centres lie inside the window.
    vec2 first = to_pixel(key_window, cell_centre(ivec2(0)));
    vec2 last = first + (1.0 / cell_texel - 1.0) * float(CELL) * key_window.z;
    vec2 inner = clamp(clamp(place, box.xy, box.xy + box.zw), first, last);
    vec2 cell = (to_node(key_window, inner) + 0.5) / float(CELL);
    vec2 moved = textureLod(mesh, cell * cell_texel, 0.0).xy;
    return moved + (mat2(jacobian) - mat2(1.0)) * (place - inner);
}

// xy is in the key's pixels. z is 0 where the surface has folded or turned away.
vec3 find_place(vec2 pixel)
{
    const int ROUNDS = 6;
    const float EDGE_ON = 0.03; // of its area in the key, over the square of its longer side
    const float CONVERGED = 1.0, FOLDED = 3.0; // pixels that the last round missed by
    vec2 cell_texel = 1.0 / vec2(textureSize(mesh, 0));
    mat2 back = inverse_jacobian();
    vec2 place = pixel - centre.zw;
    place += (back - mat2(1.0)) * (place - centre.xy);
    vec2 miss;
    for (int round = 0; round < ROUNDS; round++) {
        miss = pixel - place - moved_at(place, cell_texel);
        place += back * miss;
    }
    float longer = max(dot(jacobian.xy, jacobian.xy), dot(jacobian.zw, jacobian.zw));
    float faces = determinant(mat2(jacobian)) / max(longer, 1e-6);
    return vec3(place, smoothstep(EDGE_ON, 4.0 * EDGE_ON, faces) *
                           (1.0 - smoothstep(CONVERGED, FOLDED, length(miss))));
}
