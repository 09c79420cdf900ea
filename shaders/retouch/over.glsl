// The layer over the footage, whose alpha stays, or else the layer alone in the footage's channels.
#include "track/nodes.glsl"

uniform sampler2D layer, footage;
uniform bool is_grey, is_alone;

vec4 shade(ivec2 pixel)
{
    vec4 edit = texelFetch(layer, pixel, 0), under = texelFetch(footage, pixel, 0);
    float grey = dot(edit.rgb, LUMA);
    if (edit.a == 0.0)
        return is_alone ? vec4(0.0) : under;
    if (is_alone)
        return is_grey ? vec4(grey, edit.a, 0.0, 0.0) : edit;
    return is_grey ? vec4(mix(under.r, grey, edit.a), under.gba)
                   : vec4(mix(under.rgb, edit.rgb, edit.a), under.a);
}
