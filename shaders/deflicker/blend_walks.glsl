// The flicker texture of both walks together: their weighted mean, and the sum of their weights.
uniform sampler2D earlier, later;

vec4 shade(ivec2 pixel)
{
    vec4 one = texelFetch(earlier, pixel, 0), other = texelFetch(later, pixel, 0);
    return vec4(mix(one.rgb, other.rgb, other.a / (one.a + other.a + 1e-6)), one.a + other.a);
}
