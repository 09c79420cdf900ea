// Compares the styled frame with the running mean, warped by the flow. The footage, compared with
// its own last frame, shows what is a real change or an error of the flow. The style's response to
// that is subtracted.
// Output: the difference that is left (rgb), and the confidence in it, from 0 to 1 (a).
// Second output: the footage's change of luma (x), its mean squared change of colour (y), and the
// running mean's weight in frames (z).
#include "common/cubic.glsl"
#include "deflicker/common.glsl"

uniform sampler2D frame, previous, flow, response;
uniform sampler2D running_mean; // with its weight in frames as alpha

const float LOBE = -0.5; // of Keys' cubic
const float FLAT_VARIANCE = 8.0 * LEVEL * LEVEL; // flatter footage shows no response
const float CHANGE_SCALE = 8.0 * LEVEL;          // the Cauchy scale of the footage's change

vec4 shade(ivec2 pixel, out vec4 second)
{
    vec2 position = vec2(pixel) + texelFetch(flow, pixel, 0).xy;
    vec4 own = styled_at(pixel), before = sample_sharp(running_mean, position, LOBE);
    vec3 change = texelFetch(frame, pixel, 0).rgb - sample_sharp(previous, position, LOBE).rgb;
    vec4 moments = sample_cells(response, vec2(pixel), CELL);
    float brighter = dot(change, LUMA), error = dot(change, change) / 3.0;
    float frames = float(is_inside(position, textureSize(flow, 0))) * clamp(own.a, 0.0, 1.0) *
                   sample_at(running_mean, position).a;
    second = vec4(brighter, error, frames, 0.0);
    return vec4(own.rgb - before.rgb - brighter * moments.rgb / (moments.a + FLAT_VARIANCE),
                min(frames, 1.0) / (1.0 + error / (CHANGE_SCALE * CHANGE_SCALE)));
}
