// Compares the styled frame with the last steadied one, along the flow. The footage, compared
// alike, shows what is a real change or the flow's fault, and the style's answer to that is taken
// off. Output: the difference that is left, and how far it can be believed, from 0 to 1.
// Second output: the footage's change of brightness, its squared change of colour, and how many
// frames the steadied one is worth.
#include "common/cubic.glsl"
#include "deflicker/common.glsl"

uniform sampler2D frame, previous, flow, response;
uniform sampler2D steady; // with its worth in frames as alpha

const float LOBE = -0.5;
const float FLAT_VARIANCE = 8.0 * LEVEL * LEVEL; // flatter footage shows no response
const float HALF_BELIEF = 8.0 * LEVEL;

vec4 shade(ivec2 pixel, out vec4 second)
{
    vec2 position = vec2(pixel) + texelFetch(flow, pixel, 0).xy;
    vec4 own = styled_at(pixel), before = sample_sharp(steady, position, LOBE);
    vec3 change = texelFetch(frame, pixel, 0).rgb - sample_sharp(previous, position, LOBE).rgb;
    vec4 moments = sample_cells(response, vec2(pixel), CELL);
    float brighter = dot(change, LUMA), error = dot(change, change) / 3.0;
    float frames = float(is_inside(position, textureSize(flow, 0))) * clamp(own.a, 0.0, 1.0) *
                   sample_at(steady, position).a;
    second = vec4(brighter, error, frames, 0.0);
    return vec4(own.rgb - before.rgb - brighter * moments.rgb / (moments.a + FLAT_VARIANCE),
                min(frames, 1.0) / (1.0 + error / (HALF_BELIEF * HALF_BELIEF)));
}
