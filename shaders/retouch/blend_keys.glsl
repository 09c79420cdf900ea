// Blends the two keys' edits into one layer with straight alpha, from the sums of warp_edit.glsl.
// What was out of frame at one key is taken from the other in full.
uniform sampler2D sums, unknown;
uniform vec2 weights;

const float CLEAR = 1.0 / 1024.0; // less is rounding, which must not touch the footage

vec4 shade(ivec2 pixel)
{
    vec4 sum = texelFetch(sums, pixel, 0);
    float known = dot(weights, 1.0 - min(texelFetch(unknown, pixel, 0).xy, 1.0));
    float alpha = min(sum.a / max(known, 1e-6), 1.0);
    return alpha > CLEAR && known > 0.0 ? vec4(sum.rgb / sum.a, alpha) : vec4(0.0);
}
