// What a cell costs as a source beyond its age, in frames: as background (x) and as a mover (y).
// Limbs that the flow cannot follow would otherwise freeze in the hole. Background should match the
// last picture, and move with the rest of it. A mover should match by its own motion.
#include "remove/gain.glsl"
#include "remove/motion.glsl"
#include "remove/sources.glsl"

uniform sampler2D frame, mask, residuals, motion, last_picture, last_sources;
uniform bool has_last_step; // or else nothing tells a mover from the background

const float ERROR_SCALE = 25.0 * LEVEL;
const float MISMATCH_COST = 10.0, MOVER_MISMATCH_COST = 20.0; // at most
const float FREE_OWN = 0.5;                                   // tolerances of own motion
const float OWN_COST = 4.0, MOST_OWN_COST = 60.0;             // times the square of any more

vec4 shade(ivec2 cell)
{
    ivec2 centre = cell * cell_side + cell_side / 2;
    Motions motions = motions_at(residuals, centre);
    vec3 gain = step_gain(centre);
    vec2 errors = vec2(0.0);
    float count = 0.0;
    for (int tap = 0; tap < CELL_TAPS; tap++) {
        ivec2 pixel = min(stratified_tap(cell, tap), textureSize(frame, 0) - 1);
        vec2 behind = vec2(pixel) + motions.background;
        vec2 moved = vec2(pixel) + texelFetch(motion, pixel, 0).zw;
        vec3 colour = texelFetch(frame, pixel, 0).rgb;
        float seen = float(!is_hole(mask, pixel) && is_inside(behind, textureSize(frame, 0)) &&
                           source_at(last_sources, pixel_near(behind)).cost <= MOST_FILMED_COST);
        errors += seen * vec2(squared(colour - gain * sample_at(last_picture, behind).rgb),
                              squared(colour - gain * sample_at(last_picture, moved).rgb));
        count += seen;
    }
    if (!has_last_step)
        return vec4(MISMATCH_COST, 0.0, 0.0, 0.0);
    errors /= 3.0 * max(count, 1.0);
    float excess = max(length(motions.nearest) / tolerance - FREE_OWN, 0.0);
    return vec4(MISMATCH_COST * squared(1.0 - cauchy(errors.x, ERROR_SCALE)) +
                    min(OWN_COST * excess * excess, MOST_OWN_COST),
                MOVER_MISMATCH_COST * (1.0 - cauchy(errors.y, ERROR_SCALE)), 0.0, 0.0);
}
