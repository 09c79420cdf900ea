// Decides whether the camera has moved since the key, by a vote of the textured background's cells.
// A subject may cross one or two sides of the frame, but a camera that moves shows on the left and
// the right, on three sides, or in much of the picture. With no evidence it counts as still.
// One texel: 1 if it is still, and else 0.
#include "track/cells.glsl"
#include "track/nodes.glsl"

uniform sampler2D cells; // from confidence.glsl
uniform sampler2D gradients, subject;

const ivec2 GRID = ivec2(40, 24);
const float SIDE_SHARE = 0.15;    // of the frame, for the strip along each side
const float LEAST_GRADIENT = 3.0; // grey levels a node
const float LEAST_CONFIDENCE = 0.1;
const float STILL_OFFSET = 0.15; // nodes
// By what share of the samples those that moved must outnumber those that stayed.
const float SIDE_LEAD = 0.06, WHOLE_LEAD = 0.25;

vec4 shade(ivec2 unused)
{
    load_nodes(gradients);
    vec2 count = vec2(textureSize(cells, 0));
    vec4 sides = vec4(0.0), side_samples = vec4(0.0);
    float whole = 0.0;
    for (int y = 0; y < GRID.y; y++) {
        for (int x = 0; x < GRID.x; x++) {
            vec2 share = (vec2(x, y) + 0.5) / vec2(GRID), cell = floor(share * count);
            vec2 node = cell_centre(ivec2(cell));
            vec3 found = textureLod(cells, (cell + 0.5) / count, 0.0).xyz;
            bool is_confident = found.z > LEAST_CONFIDENCE;
            bool is_evidence = is_confident || length(at(gradients, node).yz) > LEAST_GRADIENT;
            float moved = length(found.xy) > STILL_OFFSET ? 1.0 : is_confident ? -1.0 : 0.0;
            float lead = is_evidence && at(subject, node).x < 0.5 ? moved : 0.0;
            vec4 is_at_side = step(vec4(share, 1.0 - share), vec4(SIDE_SHARE));
            sides += lead * is_at_side;
            side_samples += is_at_side;
            whole += lead;
        }
    }
    vec4 moves = step(SIDE_LEAD * side_samples, sides); // left, top, right and bottom
    return vec4(moves.x * moves.z == 0.0 && dot(moves, vec4(1.0)) < 3.0 &&
                whole < WHOLE_LEAD * float(GRID.x * GRID.y));
}
