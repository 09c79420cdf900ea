// Finishes the marked pixels: takes the vote's blur out of their texture, and adds the spread gap.
// gaps, weights: from seam_spread.glsl, at half size.

uniform sampler2D image, marked, field, style, gaps, weights;

// A pixel returns to its own match as that lies further from the vote. Texture hides the joins that
// this leaves; a smooth area would not, and there the votes agree.
const float SMOOTH = 4.0 / 255.0, TEXTURED = 12.0 / 255.0;

vec4 shade(ivec2 pixel)
{
    vec4 voted = texelFetch(image, pixel, 0);
    if (texelFetch(marked, pixel, 0).x == 0.0)
        return voted;
    vec4 lost = texelFetch(style, ivec2(texelFetch(field, pixel, 0).xy), 0) - voted;
    vec2 at = 0.5 * (vec2(pixel) + 0.5) / vec2(textureSize(gaps, 0));
    vec4 gap = textureLod(gaps, at, 0.0) / max(textureLod(weights, at, 0.0).x, 1e-30);
    return voted + lost * smoothstep(SMOOTH, TEXTURED, abs(lost)) + gap;
}
