// A cell's mean grey (x) and mean slope (y), over a window twice its size.
#include "track/cells.glsl"
#include "track/nodes.glsl"

uniform sampler2D slopes;

vec4 shade(ivec2 cell)
{
    load_nodes(slopes);
    vec2 sum = vec2(0.0);
    for (int i = 0; i < 16; i++) {
        vec3 own = at(slopes, cell_centre(cell) + 2.0 * square_tap(i, 4) + float(i & 1) - 0.5).xyz;
        sum += vec2(own.x, length(clamp(own.yz, -255.0, 255.0))) / 16.0;
    }
    return vec4(sum, 0.0, 0.0);
}
