// A mean of unlike strokes is fainter than any of them, so this gives the steadied frame's fine
// detail the contrast of the styled one's. Alpha stays the styled frame's.
#include "deflicker/common.glsl"
#include "deflicker/detail.glsl"

uniform sampler2D steady, contrast;
uniform float strength;

const float FAINT = 2.0 * LEVEL; // less is noise, and not worth bringing back
const float MOST_GAIN = 3.0;

vec4 shade(ivec2 pixel)
{
    vec2 energy = sample_cells(contrast, vec2(pixel), CELL).xy + FAINT * FAINT;
    float gain = clamp(sqrt(energy.x / energy.y), 1.0, MOST_GAIN);
    vec4 own = styled_at(pixel);
    vec3 colour = texelFetch(steady, pixel, 0).rgb + (gain - 1.0) * detail_at(steady, pixel).rgb;
    return repacked(vec4(own.rgb + strength * (colour - own.rgb), own.a), channels);
}
