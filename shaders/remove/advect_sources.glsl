// Carries the last frame's source map into the hole. A pixel shows a mover where the evidence
// around it says so: pixels that each chose alone would make a speckle of two surfaces. Otherwise
// it shows the background, from the backdrop if something has just uncovered it.
// Output: the source map. Second output: the motion texture.
#include "remove/backdrop.glsl"
#include "remove/motion.glsl"

uniform sampler2D mask, residuals, movers, last_sources, last_backdrop_costs;

const float SEAM_PIXELS = 2.0; // offsets that differ by more are not interpolated

vec2 own_motion(ivec2 pixel)
{
    vec4 sums = vec4(0.0);
    int side = half_cell();
    for (int i = 0; i < 4; i++)
        sums += sample_cells(movers, vec2(pixel) + float(side) * square_tap(i, 2), side);
    return sums.w > 0.0 ? sums.xy / sums.z : vec2(0.0);
}

Source last_source(ivec2 pixel)
{
    Source source = source_at(last_sources, pixel);
    return moves_to_last_picture(source) ? Source(vec2(0.0), replaced, source.cost) : source;
}

// The nearest source, with an offset that is bilinear among those on its side of any seam.
Source interpolate_source(vec2 position)
{
    Source nearest = last_source(pixel_near(position));
    vec3 sum = vec3(0.0);
    vec2 corner = floor(position);
    for (int i = 0; i < 4; i++) {
        vec2 at = corner + vec2(i & 1, i >> 1), weights = 1.0 - abs(position - at);
        Source tap = last_source(ivec2(at));
        if (tap.reference == nearest.reference &&
            distance(tap.offset, nearest.offset) < SEAM_PIXELS)
            sum += (weights.x * weights.y + 1e-9) * vec3(tap.offset, 1.0);
    }
    return Source(sum.xy / sum.z, nearest.reference, nearest.cost);
}

vec4 shade(ivec2 pixel, out vec4 second)
{
    Motions motions = motions_at(residuals, pixel);
    vec2 behind = vec2(pixel) + motions.background, own = own_motion(pixel);
    float cost = mover_cost(last_sources, last_backdrop_costs, behind + own, own);
    if (!is_mover(own) || cost > MOST_FILMED_COST) {
        own = vec2(0.0);
        cost = background_cost(last_sources, last_backdrop_costs, behind);
    }
    second = motion_texel(own, motions);
    if (texelFetch(mask, pixel, 0).b < 0.5)
        return source_texel(shown_source(mask, pixel));
    if (!is_hole(mask, pixel) && cost > SUSPECT.cost)
        return source_texel(SUSPECT);
    Source last = interpolate_source(behind + own);
    if (!is_mover(own) && backdrop_at(last_backdrop_costs, pixel_near(behind)).is_hidden)
        last = Source(vec2(0.0), LAST_BACKDROP, cost);
    return source_texel(
        Source(last.offset + second.zw, cost < UNKNOWN_COST ? last.reference : THIS_FRAME, cost));
}
