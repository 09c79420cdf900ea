// The edge guide: grey less its blur, about mid-grey. Both inputs are on a 0..255 scale.
#include "flow/sampling.glsl"

uniform sampler2D grey, blurred;
uniform float scale; // pixels a texel of `blurred`

vec4 shade(ivec2 pixel)
{
    float blur = sample_at(blurred, (vec2(pixel) + 0.5) / scale - 0.5).r;
    return vec4((texelFetch(grey, pixel, 0).r - blur + 128.0) / 255.0);
}
