// A mask marks what is removed (r) and the hole (g). The hole adds a margin, where the subject's
// blur and fringe spoil the background.
//
// Places say where each pixel of the hole shows in a kept frame: at what offset (xy), in which of
// them (z), and at what cost (w), which is in frames of age and grows faster over doubtful motion.
#include "common/colour.glsl"
#include "common/robust.glsl"
#include "common/sampling.glsl"

const float THIS_FRAME = -1.0; // in place of a kept frame
const float MOST_REAL_COST = 1000.0, INVENTED = 2000.0, UNKNOWN = 4000.0;

uniform int cell_side;

// What cannot be interpolated is taken from one pixel. Rounding is dithered from step to step, or
// a motion of under half a pixel would never move it, while the offsets went on.
uniform vec2 dither;

ivec2 pixel_near(vec2 position)
{
    return ivec2(floor(position + 0.5 + dither));
}

bool is_hole(sampler2D mask, ivec2 pixel)
{
    return fetch_clamped(mask, pixel).g > 0.5;
}

const int CELL_TAPS = 16;

ivec2 cell_tap(ivec2 cell, int tap)
{
    return cell * cell_side + (2 * ivec2(tap & 3, tap >> 2) + 1) * cell_side / 8;
}

// Of sums that carry their weight in w.
vec3 mean_of(vec4 sums)
{
    return sums.xyz / max(sums.w, 1e-30);
}
