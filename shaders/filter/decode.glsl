// Takes a picture off the curve. With RESTORE, a pixel that is as it went on gets the very value
// that it had, which no arithmetic would give.
#include "filter/curve.glsl"

uniform sampler2D source;
#ifdef RESTORE
uniform sampler2D given, encoded;
uniform int channels;
#endif

vec4 shade(ivec2 pixel)
{
    vec4 texel = texelFetch(source, pixel, 0), colour = off_curve(texel);
#ifdef RESTORE
    vec4 is_used = vec4(lessThan(ivec4(0, 1, 2, 3), ivec4(channels)));
    if (texel * is_used == texelFetch(encoded, pixel, 0) * is_used)
        return texelFetch(given, pixel, 0);
#endif
    if (divides) {
        float covered = clamp(texel[alpha], 0.0, 1.0);
        colour *= covered;
        texel[alpha] = covered < 2.0 * GLOW_ALPHA ? 0.0 : covered;
    }
    return mix(colour, texel, is_alpha());
}
