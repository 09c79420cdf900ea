// Carries the last frame's source map into the hole, along the motion. That motion was never seen,
// so a pixel tries four residuals: the background's, the nearest surface's, and those that the last
// frame had where these two lead. It takes the one that leads to the cheapest source, with a
// penalty if the surface there moved otherwise. If it moved quite otherwise, it was passing by.
// Output: the source map. Second output: the motion texture.
#include "remove/motion.glsl"
#include "remove/sources.glsl"

uniform sampler2D mask, residuals, last_sources, last_motion;
uniform bool has_last_motion;

const float FREE_CHANGE = 0.5;       // tolerances by which a residual may change in a step
const float CHANGE_COST = 4.0;       // frames, times the square of any further change
const float MOST_CHANGE_COST = 60.0; // frames
const float PASSING = 5.0;           // tolerances of further change
const float LEAST_PASSING = 2.0;     // pixels
const float MOVER_COST = 0.3;        // frames, for each tolerance from the background's residual
const float SPACING = 2.0;           // pixels, between those that choose together
const float SEAM_PIXELS = 2.0;       // offsets that differ by more are not interpolated

vec2 last_residual(vec2 position, vec2 otherwise)
{
    return has_last_motion ? fetch_clamped(last_motion, pixel_near(position)).xy : otherwise;
}

float cost_of(vec2 origin, vec2 residual, vec2 background, vec2 nearest)
{
    vec2 position = origin + residual;
    float cost = source_at(last_sources, pixel_near(position)).cost;
    if (!is_inside(position, textureSize(last_sources, 0)))
        return UNKNOWN_COST;
    if (cost > MOST_FILMED_COST)
        return cost;
    float change = distance(last_residual(position, nearest), residual) / tolerance;
    float excess = max(change - FREE_CHANGE, 0.0);
    if (excess > PASSING && change * tolerance > LEAST_PASSING)
        return UNKNOWN_COST;
    return min(cost + 1.0 + min(CHANGE_COST * excess * excess, MOST_CHANGE_COST) +
                   MOVER_COST * distance(residual, background) / tolerance,
               MOST_FILMED_COST);
}

// Pixels that each chose alone would make a speckle of two surfaces.
float cost_around(vec2 origin, vec2 residual, vec2 background, vec2 nearest)
{
    float sum = 0.0;
    for (int i = 0; i < 9; i++)
        sum += log(cost_of(origin + SPACING * square_tap(i, 3), residual, background, nearest));
    return sum;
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
    vec4 both = sample_cells(residuals, vec2(pixel), cell_side);
    vec2 background = both.xy, nearest = both.zw, shift = camera_at_pixel(pixel, residuals);
    second = vec4(nearest, shift + nearest);
    if (texelFetch(mask, pixel, 0).b < 0.5)
        return source_texel(shown_source(mask, pixel));

    vec2 origin = vec2(pixel) + shift, residual = background;
    float least = cost_around(origin, residual, background, nearest);
    vec2 candidates[3] = vec2[](nearest, last_residual(origin + nearest, nearest),
                                last_residual(origin + background, background));
    for (int i = 0; i < 3; i++) {
        float tried = cost_around(origin, candidates[i], background, nearest);
        if (tried < least && distance(candidates[i], background) > FREE_CHANGE * tolerance) {
            least = tried;
            residual = candidates[i];
        }
    }
    float cost = cost_of(origin, residual, background, nearest);
    if (!is_hole(mask, pixel) && cost > SUSPECT.cost)
        return source_texel(SUSPECT);
    second = vec4(residual, shift + residual);
    Source last = interpolate_source(origin + residual);
    return source_texel(Source(last.offset + shift + residual,
                               cost < UNKNOWN_COST ? last.reference : THIS_FRAME, cost));
}
