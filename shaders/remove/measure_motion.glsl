// A cell's mean motion (xy), how far that can be believed (z; -1 if some of it is hole), and the
// kept frame that its centre drew on in the last frame (w).
#include "remove/common.glsl"

uniform sampler2D flow, occlusion, frame, previous, mask, previous_mask, places;

const float HALF_BELIEF = 12.0 * LEVEL;
const float FLAT_VARIANCE = 10.0 * LEVEL * LEVEL, FLAT_BELIEF = 0.1;

// The flow is drawn to a hole from about a cell away.
bool is_near_hole(ivec2 pixel, vec2 motion)
{
    return is_hole(mask, pixel) || is_hole(previous_mask, ivec2(round(vec2(pixel) + motion)));
}

vec4 shade(ivec2 cell)
{
    ivec2 size = textureSize(flow, 0), centre = cell * cell_side + cell_side / 2;
    vec2 motion = vec2(0.0), moments = vec2(0.0);
    float error = 0.0, belief = 1.0, hidden = 0.0;
    bool has_hole = false;
    for (int tap = 0; tap < CELL_TAPS; tap++) {
        ivec2 pixel = min(cell_tap(cell, tap), size - 1);
        vec2 own = texelFetch(flow, pixel, 0).xy;
        vec3 colour = texelFetch(frame, pixel, 0).rgb;
        float luma = dot(colour, LUMA);
        motion += own / float(CELL_TAPS);
        moments += vec2(luma, luma * luma) / float(CELL_TAPS);
        error += squared(colour - sample_at(previous, vec2(pixel) + own).rgb) / float(3 * CELL_TAPS);
        hidden += texelFetch(occlusion, pixel, 0).r / float(CELL_TAPS);
        has_hole = has_hole || is_hole(mask, pixel);
        if (is_near_hole(centre + 2 * (pixel - centre) + 1, own) || !is_inside(vec2(pixel) + own, size))
            belief = 0.0;
    }
    float variance = max(moments.y - moments.x * moments.x, 0.0);
    float misfit = error / (HALF_BELIEF * HALF_BELIEF + 0.25 * variance);
    belief *= (1.0 - 0.99 * hidden) / (1.0 + misfit * misfit) *
              mix(FLAT_BELIEF, 1.0, variance / (variance + FLAT_VARIANCE));
    return vec4(motion, has_hole ? -1.0 : belief, fetch_clamped(places, centre).z);
}
