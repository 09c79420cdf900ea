// Puts a picture on the curve.
#include "filter/curve.glsl"

uniform sampler2D source;

vec4 shade(ivec2 pixel)
{
    vec4 texel = texelFetch(source, pixel, 0), colour = texel;
    if (divides) {
        float covered = max(texel[alpha], GLOW_ALPHA);
        colour /= covered;
        if ((alpha == 1 ? texel.rrr : texel.rgb) != vec3(0.0))
            texel[alpha] = covered;
    }
    return mix(on_curve(colour), texel, is_alpha());
}
