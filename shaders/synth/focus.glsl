// Chooses the tiles of 4 by 4 nodes that the next search visits. A tile's promise grows with the
// change of error that its last searches made, and a little with the error itself. It is the share
// of the searches that visit the tile.
// record: x is 1 if the tile rested and rests again, and y is that change, as a mean over its
// nodes.
// second: 1 if the tile rests.

#include "common/random.glsl"
#include "synth/grid.glsl"

uniform sampler2D field, old_field, record, settled;
uniform bool has_record;
uniform float full_gain; // the change that earns every visit
// From 0 to 1; it moves on by the golden ratio, which spaces the visits evenly.
uniform float turn;

const float ERROR_SHARE = 0.015;
const float LEAST_PROMISE = 0.03;
const float KEPT_GAIN = 0.5;

vec4 shade(ivec2 tile, out vec4 second)
{
    load_grid();
    float change = 0.0, error = 0.0;
    for (vec2 tap = vec2(-1.5); tap.y <= 1.5; tap = next_tap(tap, 1.5, 1.0)) {
        vec2 place = (vec2(4 * tile + 2) + tap) * node_texel;
        float now = textureLod(field, place, 0.0).z;
        change += abs(now - textureLod(old_field, place, 0.0).z) / 16.0;
        error += now / 16.0;
    }
    bool rested = texelFetch(settled, tile, 0).x > 0.0;
    float old_gain = has_record ? texelFetch(record, tile, 0).y : change;
    float gain = rested ? old_gain : mix(change, old_gain, KEPT_GAIN);
    float promise = (gain + ERROR_SHARE * error) / full_gain + LEAST_PROMISE;
    uint state = random_start(0u, tile);
    bool rests = fract(random_pair(state).x + turn) >= promise;
    second = vec4(rests);
    return vec4(rested && rests, gain, 0.0, 0.0);
}
