// The lines that the painter has drawn and the footage lacks, as steps for flood.glsl. Second
// output: their strength (x), and that of the edges of the paint (y) and of the footage (z).
#include "subject/border.glsl"
#include "subject/units.glsl"

uniform sampler2D paint, colour;

const ivec2 ACROSS[4] = ivec2[](ivec2(2, 0), ivec2(0, 2), ivec2(2, 2), ivec2(2, -2));

// A line differs from both of its sides in the same way.
float ridge(sampler2D picture, ivec2 pixel)
{
    vec3 own = texelFetch(picture, pixel, 0).rgb;
    float most = 0.0;
    for (int i = 0; i < 4; i++) {
        vec3 a = own - fetch_clamped(picture, pixel + ACROSS[i]).rgb;
        vec3 b = own - fetch_clamped(picture, pixel - ACROSS[i]).rgb;
        most = max(most, min(dot(a, b), min(dot(a, a), dot(b, b))));
    }
    return sqrt(most);
}

// To the right and down, where cut.glsl parts the pixels.
float edge(sampler2D picture, ivec2 pixel)
{
    vec3 own = texelFetch(picture, pixel, 0).rgb;
    return length(vec2(distance(own, fetch_clamped(picture, pixel + RIGHT).rgb),
                       distance(own, fetch_clamped(picture, pixel + DOWN).rgb)));
}

vec4 shade(ivec2 pixel, out vec4 second)
{
    float line = max(ridge(paint, pixel) - 0.5 * ridge(colour, pixel), 0.0);
    second = vec4(line, edge(paint, pixel), edge(colour, pixel), 0.0);
    float start = max(cost_at_border(pixel, textureSize(paint, 0)), line);
    return vec4(start, line, line, 0.0);
}
