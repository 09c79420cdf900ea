// A smooth correction of the paint's colour at a node. Where the footage has changed, the paint
// answers as response.glsl found. And synthesised pieces draw towards the colour that the pieces
// around them propose, and that was here before, so that no patchwork shows.
// Alpha is 1 where there is a second output: the answer of each pixel to the luma that the footage has beyond that.
#include "track/cells.glsl"
#include "paint/tracked.glsl"

uniform sampler2D shown, wash, washed, colour, key_colour, gain;
uniform sampler2D wide_luma, wide_chroma, fine_luma;
uniform float blur; // in nodes

const float SHADING = 0.08; // a gain this near to 1 is shading, and not yet a change of light
const float LEAST_ANSWER = 1e-4; // squared

vec3 blurred(sampler2D image, vec2 position)
{
    if (blur == 0.0)
        return at(image, position).rgb;
    vec3 sum = vec3(0.0);
    for (int i = 0; i < 4; i++)
        sum += 0.25 * at(image, position + 2.0 * blur * square_tap(i, 2)).rgb;
    return sum;
}

// As render.glsl will mix it at a seam.
vec3 wash_shown(vec2 node)
{
    vec3 sum = vec3(0.0);
    float total = 0.0;
    for (int i = 0; i < 9; i++) {
        vec2 tap = square_tap(i, 3);
        float weight = 1.0 / (1.0 + 0.5 * dot(tap, tap));
        sum += weight * at(wash, node + at(shown, node + tap).xy).rgb;
        total += weight;
    }
    return sum / total;
}

vec4 shade(ivec2 pixel, out vec4 second)
{
    second = vec4(0.0);
    if (IS_PLAIN)
        return second;
    load_nodes(shown);
    vec2 node = vec2(pixel), place = node + at(shown, node).xy;
    second = between_cells(fine_luma, place);
    vec3 to_luma = between_cells(wide_luma, place).rgb, tint = vec3(0.0);
    if (second.rgb != vec3(0.0) || to_luma != vec3(0.0)) {
        vec3 light = at(gain, node).rgb, seen = blurred(colour, node), keyed = blurred(key_colour, place);
        vec3 shading = (light - 1.0) * (1.0 - smoothstep(SHADING, 2.0 * SHADING, abs(light - 1.0)));
        vec3 change = clamp(seen / light - keyed, -1.0, 1.0), wide = change + shading * clamp(keyed, 0.0, 1.0);
        float luma = dot(wide, LUMA);
        tint = to_luma * luma + between_cells(wide_chroma, place).rgb * (wide - luma) - second.rgb * dot(change, LUMA);
    }
    if (!is_tracked(node)) {
        // What the footage's luma decides, the neighbours must not.
        vec3 voted = at(washed, node).rgb - wash_shown(node);
        tint += voted - to_luma * dot(voted, to_luma) / (dot(to_luma, to_luma) + 0.01);
    }
    return vec4(tint, float(dot(second, second) > LEAST_ANSWER));
}
