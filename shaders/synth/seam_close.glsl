// Adds the spread gap to the marked pixels. gaps, weights: from seam_spread.glsl, at half size.

uniform sampler2D image, marked, gaps, weights;

vec4 shade(ivec2 pixel)
{
    vec2 at = 0.5 * (vec2(pixel) + 0.5) / vec2(textureSize(gaps, 0));
    vec4 gap = textureLod(gaps, at, 0.0) / max(textureLod(weights, at, 0.0).x, 1e-30);
    return texelFetch(image, pixel, 0) + texelFetch(marked, pixel, 0).x * gap;
}
