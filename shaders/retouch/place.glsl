// Which point of the key a patch's mesh puts at a pixel of the frame.
#include "retouch/window.glsl"

uniform sampler2D mesh, sight;
uniform vec4 centre; // the edit's in the key, and how far that has moved
uniform vec4 box;    // its corner and size in the key

// Beyond the edit the mesh may follow other things, so there the edit's own map goes on.
vec2 moved_at(vec2 place, vec2 cell_texel)
{
    // The outermost cells' centres lie inside the window.
    vec2 first = to_pixel(key_window, cell_centre(ivec2(0)));
    vec2 inner = clamp(clamp(place, box.xy, box.xy + box.zw), first, first + (1.0 / cell_texel - 1.0) * float(CELL) * key_window.z);
    vec2 moved = textureLod(mesh, (to_node(key_window, inner) + 0.5) / float(CELL) * cell_texel, 0.0).xy;
    return moved + (mat2(turn) - mat2(1.0)) * (place - inner);
}

// xy is in the key's pixels. z is 0 where the surface has folded or turned away.
vec3 find_place(vec2 pixel)
{
    const int ROUNDS = 6;
    const float EDGE_ON = 0.03; // of its area in the key, over the square of its longer side
    vec2 cell_texel = 1.0 / vec2(textureSize(mesh, 0));
    mat2 back = turn_back();
    vec2 place = pixel - centre.zw;
    place += (back - mat2(1.0)) * (place - centre.xy);
    vec2 miss;
    for (int round = 0; round < ROUNDS; round++) {
        miss = pixel - place - moved_at(place, cell_texel);
        place += back * miss;
    }
    float faces = determinant(mat2(turn)) / max(max(dot(turn.xy, turn.xy), dot(turn.zw, turn.zw)), 1e-6);
    return vec3(place, smoothstep(EDGE_ON, 4.0 * EDGE_ON, faces) * (1.0 - smoothstep(1.0, 3.0, length(miss))));
}
