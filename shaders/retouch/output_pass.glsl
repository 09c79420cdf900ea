// The error, trust or ST map pass, from uv_map.glsl.
#include "common/st_map.glsl"

uniform sampler2D uv_map;
uniform int pass; // an fsy_pass

const int ERROR = 0, TRUST = 1;

vec4 shade(ivec2 pixel)
{
    vec4 found = texelFetch(uv_map, pixel, 0);
    vec4 mapped = st_coordinates(vec2(pixel) + 0.5 + found.xy, textureSize(uv_map, 0));
    return pass == ERROR ? found.wwww : pass == TRUST ? found.zzzz : mapped;
}
