// The backdrop takes the picture wherever that is no more doubtful as background than what the
// backdrop has. Elsewhere it moves on with the background. Second output: its costs.
#include "common/cubic.glsl"
#include "remove/backdrop.glsl"
#include "remove/gain.glsl"
#include "remove/motion.glsl"

uniform sampler2D picture, sources, motion, residuals, doubts;
uniform sampler2D last_backdrop, last_backdrop_costs, last_sources;
uniform bool has_last_step;

// What passes this fast is no background, even where none was seen: inpainting is better.
const float PASSING = 5.5;       // tolerances
const float LEAST_PASSING = 2.0; // pixels

vec4 shade(ivec2 pixel, out vec4 second)
{
    Motions motions = motions_at(residuals, pixel);
    vec2 behind = vec2(pixel) + motions.background;
    float kept =
        has_last_step ? background_cost(last_sources, last_backdrop_costs, behind) : UNKNOWN_COST;
    bool is_shown = source_at(sources, pixel).cost == VISIBLE.cost;
    bool moves = is_mover(texelFetch(motion, pixel, 0).xy);
    vec2 doubt = float(is_shown) * sample_cells(doubts, vec2(pixel), cell_side).xy;
    bool is_passing = length(motions.nearest) > max(PASSING * tolerance, LEAST_PASSING);
    bool is_hidden = is_shown ? is_passing || doubt.x > kept : moves;
    second = backdrop_texel(Backdrop(is_hidden, is_hidden ? kept : doubt.x, doubt.y));
    vec4 moved = vec4(step_gain(pixel), 1.0) * sample_sharp(last_backdrop, behind, REPEATABLE_LOBE);
    // What is unknown still shades its neighbours when they are resampled.
    return is_hidden && kept < UNKNOWN_COST ? moved : texelFetch(picture, pixel, 0);
}
