// The layer over the footage, or else the layer alone in the footage's channels. The footage's
// alpha stays, unless the layer `adds_alpha`.
#include "track/nodes.glsl"

uniform sampler2D layer, footage;
uniform bool is_grey, is_alone, adds_alpha;

vec4 shade(ivec2 pixel)
{
    vec4 edit = texelFetch(layer, pixel, 0), under = texelFetch(footage, pixel, 0);
    float grey = dot(edit.rgb, LUMA);
    if (edit.a == 0.0)
        return is_alone ? vec4(0.0) : under;
    if (is_alone)
        return is_grey ? vec4(grey, edit.a, 0.0, 0.0) : edit;
    if (adds_alpha) {
        float alpha = mix(is_grey ? under.g : under.a, 1.0, edit.a);
        under = is_grey ? vec4(under.r, alpha, under.ba) : vec4(under.rgb, alpha);
        edit.a /= alpha;
    }
    return is_grey ? vec4(mix(under.r, grey, edit.a), under.gba)
                   : vec4(mix(under.rgb, edit.rgb, edit.a), under.a);
}
