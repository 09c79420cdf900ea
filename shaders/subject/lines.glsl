// A ridge detector for the lines that the painter has drawn and the footage lacks. They are the
// barriers of a minimax distance from the frame's border, which finds what they enclose.
// Output: the cost of starting here (x), and of a step right (y) and down (z).
// Second output: the strength of the line (x), of the paint's edge (y) and of the footage's (z).
#include "subject/geodesic_costs.glsl"
#include "subject/common.glsl"

uniform sampler2D paint, colour;
uniform sampler2D evidence; // of any size: that a pixel moves apart from the camera (y)

// From the middle of a line to beyond its side: of a fine one, and of a heavy one.
const ivec2 ACROSS[8] = ivec2[](ivec2(2, 0), ivec2(0, 2), ivec2(2, 2), ivec2(2, -2),
                                ivec2(5, 0), ivec2(0, 5), ivec2(4, 4), ivec2(4, -4));
const float STILL = -0.3;        // evidence below which a pixel moves with the camera
const float FOOTAGE_SHARE = 0.5; // of a line in the footage, which the paint may only depict
const float HEAVY_SHARE = 0.55;  // since broad strokes pass for heavy lines

// A line differs from both of its sides in the same way.
float ridge(sampler2D picture, vec3 own, ivec2 pixel, ivec2 across)
{
    vec3 a = own - fetch_clamped(picture, pixel + across).rgb;
    vec3 b = own - fetch_clamped(picture, pixel - across).rgb;
    return sqrt(clamp(dot(a, b), 0.0, min(dot(a, a), dot(b, b))));
}

float drawn_line(ivec2 pixel)
{
    vec3 painted = texelFetch(paint, pixel, 0).rgb, filmed = texelFetch(colour, pixel, 0).rgb;
    float most = 0.0;
    for (int i = 0; i < 8; i++) {
        float excess = ridge(paint, painted, pixel, ACROSS[i]) -
                       FOOTAGE_SHARE * ridge(colour, filmed, pixel, ACROSS[i]);
        most = max(most, i < 4 ? excess : HEAVY_SHARE * excess);
    }
    return most;
}

// To the right and down, where the minimum cut parts the pixels.
float edge(sampler2D picture, ivec2 pixel)
{
    vec3 own = texelFetch(picture, pixel, 0).rgb;
    return length(vec2(distance(own, fetch_clamped(picture, pixel + RIGHT).rgb),
                       distance(own, fetch_clamped(picture, pixel + DOWN).rgb)));
}

vec4 shade(ivec2 pixel, out vec4 second)
{
    float line = drawn_line(pixel);
    second = vec4(line, edge(paint, pixel), edge(colour, pixel), 0.0);
    // An outline is left open where the frame cuts the subject off, so no path may start there.
    ivec2 size = textureSize(paint, 0);
    bool is_still = sample_over(evidence, pixel, size).y < STILL;
    float start = is_still ? max(cost_at_border(pixel, size), line) : UNREACHED;
    return vec4(start, line, line, 0.0);
}
