// Gives the search its starting NNF, and the reasons to search. Tracked paint is held, unless it is
// an isolated speck or lies beside uncovered background, where it may be a rim that was left
// behind. All other paint is advected along the flow from the last frame.
// xy: the point of the search's source. z: the budget of guide error. w: 1 if the node is held.
// Second output, the reasons:
// - x: the node is newly in view.
// - y: by how much its guide error is over the budget.
// - z: its paint is smeared.
// - w: it shows the subject's paint outside the band, times the silhouette's weight.
#include "paint/fold.glsl"
#include "paint/guide_error.glsl"
#include "paint/ownership.glsl"
#include "paint/piece.glsl"
#include "track/cells.glsl"
#include "track/strain.glsl"

uniform sampler2D carried_nnf; // of the last frame
uniform sampler2D motion;
uniform sampler2D verdicts;                // from guide_rejection.glsl
uniform sampler2D widened, widened_motion; // the tracker's, extended over the band
uniform sampler2D seam_shift;              // zw: the way to the node whose piece is taken
uniform sampler2D pooled;                  // local means of the verdicts, sampled linearly
uniform float subdivision;
uniform bool is_hatched;

const float LEAST_TRACKED = 0.8, MOST_UNCOVERED = 0.12; // shares of a held node's neighbours
const float MOST_STRAIN = 2.5; // the factor on a length beyond which paint is smeared
const float SEAM_SCALE = 4.0;  // and that beyond which it is taken for a seam
// Hatching shows a bend that strokes would hide, so it is searched again sooner, tracked or not.
const float MOST_HATCHED_SHEAR = 1.2, MOST_HELD_SHEAR = 1.3, HATCHED_SMEAR = 2.3;
const float LEAST_MOTION = 0.02; // nodes
// Where the flow diverges, seams open and repeat their paint, too slowly for any node to count as
// new. So each such frame takes TEAR_COST times the flow's excess gradient off the budget.
const float CALM_GRADIENT = 0.1, TEAR_COST = 150.0;

float tear(vec2 node)
{
    vec2 across = at(motion, node + vec2(1.0, 0.0)).xy - at(motion, node - vec2(1.0, 0.0)).xy;
    vec2 down = at(motion, node + vec2(0.0, 1.0)).xy - at(motion, node - vec2(0.0, 1.0)).xy;
    return clamp(0.5 * length(vec4(across, down)) - CALM_GRADIENT, 0.0, 1.0);
}

// Small pieces have seams on all sides. Those are no smear, and a new search would not help.
bool is_smeared(vec2 from)
{
    vec2 scales = log_scales(carried_nnf, from, at(carried_nnf, from).xy);
    return scales.x < log(SEAM_SCALE) &&
           strain(scales, MOST_STRAIN, is_hatched ? MOST_HATCHED_SHEAR : MOST_STRAIN) > 1.0;
}

bool is_bent(vec2 node)
{
    return is_hatched && strain(log_scales(widened, node, at(widened, node).xy), MOST_STRAIN,
                                MOST_HELD_SHEAR) > 1.0;
}

// The source coordinate and the budget at a position in the last frame, in the donor's piece.
vec3 source_in_piece(vec2 from, vec2 donor)
{
    return vec3(from, 0.0) + sample_piece(carried_nnf, from, donor).xyz;
}

vec4 shade(ivec2 pixel, out vec4 second)
{
    load_nodes(carried_nnf);
    vec2 node = vec2(pixel);
    vec4 around = between_cells(pooled, node);
    bool holds = at(verdicts, node).x > 0.5 && around.w > LEAST_TRACKED &&
                 around.y < MOST_UNCOVERED && !is_bent(node);
    second = vec4(0.0);
    if (holds)
        return vec4(subdivision * (node + at(widened, node).xy), 0.0, 1.0);

    // The subject's rim moves with it, and what that uncovers is new.
    vec3 moved = at(widened_motion, node).xyz, own_motion = at(motion, node).xyz;
    vec3 last = source_in_piece(node + moved.xy, node + at(seam_shift, node).zw);
    vec3 behind = source_in_piece(node + own_motion.xy, floor(node + own_motion.xy + 0.5));
    if (moved.xy != own_motion.xy && !is_owned(last.xy) && at(verdicts, node).z < 0.5) {
        bool is_left = is_owned(behind.xy);
        moved = is_left ? vec3(moved.xy, 0.0) : own_motion;
        last = is_left ? last : behind;
    }
    vec2 from = node + moved.xy, source = last.xy;
    float budget = last.z - TEAR_COST * tear(node);
    // Where nothing moves, another search would find a smear no better than the last did.
    float smear = length(moved.xy) > LEAST_MOTION && is_smeared(from)
                      ? (is_hatched ? HATCHED_SMEAR : 1.0)
                      : 0.0;
    bool is_stray = at(mask, node).x == 0.0 && is_near_rim(source);
    second = vec4(folded(source) == source ? 1.0 - moved.z : 1.0,
                  guide_error(guides_at(node), source) - budget, smear,
                  is_stray ? at(mask_weight, node).x : 0.0);
    return vec4(subdivision * folded(source), budget, 0.0);
}
