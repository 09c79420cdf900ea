// One share of a convolution layer: a run of taps, in reading order, over PLANES textures of four
// input channels, into four output channels. The framebuffer adds the shares up. Borders clamp.
// weights: for each tap, plane and input channel, what it gives to the four outputs.
uniform sampler2D plane0, plane1, plane2, plane3;
uniform vec4 weights[240];
uniform vec4 bias;
uniform int radius, taps;
uniform ivec2 first_offset;

vec4 weigh(vec4 texel, int at)
{
    return mat4(weights[at], weights[at + 1], weights[at + 2], weights[at + 3]) * texel;
}

vec4 shade(ivec2 pixel)
{
    ivec2 last = textureSize(plane0, 0) - 1;
    ivec2 offset = first_offset;
    vec4 sum = bias;
    for (int tap = 0; tap < taps; tap++) {
        ivec2 position = clamp(pixel + offset, ivec2(0), last);
        int at = 4 * PLANES * tap;
        sum += weigh(texelFetch(plane0, position, 0), at);
#if PLANES > 1
        sum += weigh(texelFetch(plane1, position, 0), at + 4);
#endif
#if PLANES > 2
        sum += weigh(texelFetch(plane2, position, 0), at + 8);
#endif
#if PLANES > 3
        sum += weigh(texelFetch(plane3, position, 0), at + 12);
#endif
        offset = offset.x < radius ? offset + ivec2(1, 0) : ivec2(-radius, offset.y + 1);
    }
    return sum;
}
