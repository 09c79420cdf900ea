// Paints the photo with brushwork. A joint bilateral filter evens its colour out within each
// stroke, and the brushwork's detail takes the place of a part of its own edges.
// Output: in the photo's channels, with its alpha.
#include "common/robust.glsl"
#include "common/sampling.glsl"
#include "recipe/brush.glsl"

uniform sampler2D photo;                                 // as given
uniform sampler2D flattened, strokes, bands, modulation; // at the working size
uniform int channels;
uniform vec2 radius;     // as shares of the picture's sides
uniform vec4 grade[3];   // a row for each of red, green and blue: its three gains, and an offset
uniform float tint_share; // of the brushwork's colour

const int TAPS = 48;
const float GOLDEN_ANGLE = 2.39996;
const float STROKE_SCALE = 0.6, LUMA_SCALE = 0.2; // differences at which a tap counts 1 / e
const float EDGE_SHARE = 0.4;

vec3 stroke_at(vec2 at)
{
    return BRUSH_RANGE * (textureLod(strokes, at, 0.0).rgb - 0.5);
}

vec4 shade(ivec2 pixel)
{
    vec2 centre = (vec2(pixel) + 0.5) / vec2(textureSize(photo, 0));
    vec3 own = textureLod(flattened, centre, 0.0).rgb, stroke = stroke_at(centre);
    vec4 sum = vec4(own, 1.0);
    for (int i = 0; i < TAPS; i++) {
        float share = (float(i) + 0.5) / float(TAPS), angle = GOLDEN_ANGLE * float(i);
        vec2 at = centre + radius * sqrt(share) * vec2(cos(angle), sin(angle));
        vec3 colour = textureLod(flattened, at, 0.0).rgb;
        float apart = abs(dot(stroke_at(at) - stroke, LUMA)) / STROKE_SCALE +
                      abs(dot(colour - own, LUMA)) / LUMA_SCALE;
        sum += exp(-share - apart * apart) * vec4(colour, 1.0);
    }
    float edge = textureLod(bands, centre, 0.0).a * textureLod(modulation, centre, 0.0).x;
    vec4 base = vec4(sum.rgb / sum.a - EDGE_SHARE * edge, 1.0);
    vec3 graded = vec3(dot(grade[0], base), dot(grade[1], base), dot(grade[2], base));
    vec3 detail = contrast * mix(vec3(dot(stroke, LUMA)), stroke, tint_share);
    float alpha = unpacked(texelFetch(photo, pixel, 0), channels).a;
    return repacked(vec4(max(graded + detail, 0.0), alpha), channels);
}
