// One pass for compositing, from chart.glsl.
#include "common/st_map.glsl"

uniform sampler2D chart;
uniform int pass; // an fsy_pass

const int ERROR = 0, TRUST = 1;

vec4 shade(ivec2 pixel)
{
    vec4 found = texelFetch(chart, pixel, 0);
    vec4 mapped = st_coordinates(vec2(pixel) + 0.5 + found.xy, textureSize(chart, 0));
    return pass == ERROR ? found.wwww : pass == TRUST ? found.zzzz : mapped;
}
