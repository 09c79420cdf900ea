// The result, in the styled frame's channels and with its alpha. A mean of unlike strokes is
// fainter than any of them, so an unsharp mask gives the corrected frame's detail layer the
// contrast of the styled one's. It takes no colour below 0 or above white, unless the styled one
// was there; a mean that is itself above white may pass that limit by `rise`.
#include "deflicker/common.glsl"
#include "deflicker/detail.glsl"

uniform sampler2D corrected, contrast;
uniform float strength;
uniform float rise;
uniform bool is_premultiplied;

const float FAINT = 2.0 * LEVEL; // less is noise, and not worth bringing back
const float MOST_GAIN = 3.0;

vec4 shade(ivec2 pixel)
{
    vec2 energy = sample_cells(contrast, vec2(pixel), CELL).xy + FAINT * FAINT;
    float gain = clamp(sqrt(energy.x / energy.y), 1.0, MOST_GAIN);
    vec4 own = styled_at(pixel);
    if (is_premultiplied && own.a <= 0.0)
        return repacked(own, channels);
    vec3 mean = texelFetch(corrected, pixel, 0).rgb;
    vec3 colour = mean + (gain - 1.0) * detail_at(corrected, pixel).rgb;
    colour = own.rgb + strength * (colour - own.rgb);
    vec3 most = max(own.rgb, 1.0);
    most = max(most, min(mean, most + rise));
    return repacked(vec4(clamp(colour, min(own.rgb, 0.0), most), own.a), channels);
}
