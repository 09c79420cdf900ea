// One step up a pyramid of averages. Halving the coarser part at each step makes a pixel's pull
// fall with the cube of its distance, which is close to how a membrane follows its rim.

uniform sampler2D level, coarser;

vec4 shade(ivec2 pixel)
{
    vec2 at = 0.5 * (vec2(pixel) + 0.5) / vec2(textureSize(coarser, 0));
    return texelFetch(level, pixel, 0) + 0.5 * textureLod(coarser, at, 0.0);
}
