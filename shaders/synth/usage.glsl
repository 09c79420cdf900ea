// The price of using a source patch: uniformity times its use, where 1 is even use.
// usage: one texel for each cell of 2^usage_shift source pixels a side.

uniform sampler2D usage;
uniform int usage_shift;
uniform float uniformity;

float usage_cost(ivec2 match)
{
    return uniformity * texelFetch(usage, match >> usage_shift, 0).x;
}
