// Blends the two keys' edits into one layer with straight alpha, from the sums of warp_edit.glsl.
// One edit fades into the other, but what was out of frame at one key is taken from the other in
// full. Fixes do not replace each other, so each keeps its own alpha, times its `opacities`.
uniform sampler2D sums, sides;
uniform vec2 weights, opacities;
uniform bool are_fixes;

const float CLEAR = 1.0 / 1024.0; // less is rounding, which must not touch the footage

vec4 shade(ivec2 pixel)
{
    vec4 sum = texelFetch(sums, pixel, 0), each = min(texelFetch(sides, pixel, 0), 1.0);
    float known = dot(weights, 1.0 - each.xy);
    vec2 own = opacities * each.zw;
    float alpha = are_fixes ? max(own.x, own.y) : min(sum.a / max(known, 1e-6), 1.0);
    return alpha > CLEAR && known > 0.0 && sum.a > 0.0 ? vec4(sum.rgb / sum.a, alpha) : vec4(0.0);
}
