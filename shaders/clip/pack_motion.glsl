// Both flows between two frames, as a walk the other way wants them.
uniform sampler2D flow, onward;

vec4 shade(ivec2 pixel)
{
    return vec4(texelFetch(onward, pixel, 0).xy, texelFetch(flow, pixel, 0).xy);
}
