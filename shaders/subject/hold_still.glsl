// Where the subject keeps still against its background and the picture has not changed, a frame
// says nothing new. There the last probability stays, so that an outline on no edge does not fray.
// Output: the probability (x).
#include "subject/common.glsl"

uniform sampler2D probability, colour, motion;
uniform sampler2D last_probability, last_colour;
uniform sampler2D layers; // by cell: the motion of the background (xy) and of the subject (zw)

const vec2 CHANGE = vec2(5.0, 9.0) / GREY_LEVELS; // from none but noise, to some
const vec2 APART = vec2(0.05, 0.3);               // pixels a frame, between the two layers
const float CONTRAST = 1.1;                       // makes up for the blur of resampling

vec4 shade(ivec2 pixel)
{
    vec2 flow = texelFetch(motion, pixel, 0).xy;
    float change = 0.0;
    for (int i = 0; i < 4; i++) {
        vec2 at = vec2(pixel) + 3.0 * square_tap(i, 2);
        change += 0.25 * distance(sample_at(colour, at).rgb, sample_at(last_colour, at + flow).rgb);
    }
    vec4 layer = sample_cells(layers, vec2(pixel), CELL);
    float is_still = (1.0 - smoothstep(CHANGE.x, CHANGE.y, change)) *
                     (1.0 - smoothstep(APART.x, APART.y, distance(layer.xy, layer.zw)));
    float last = sample_at(last_probability, vec2(pixel) + flow).x;
    return vec4(mix(texelFetch(probability, pixel, 0).x,
                    clamp(0.5 + CONTRAST * (last - 0.5), 0.0, 1.0), is_still));
}
