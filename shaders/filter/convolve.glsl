// One share of a convolution layer: PLANES input textures and ROWS rows of a kernel SIZE wide, into
// four output channels. The framebuffer adds the shares up. Borders clamp.
// EACH_TAP lists TAP(plane, row, column) for the share. It stands in for loops because a weight
// with a constant index costs a driver far less.
// weights: a tap's four vectors, one for each input channel, in the order of EACH_TAP.
uniform sampler2D plane0, plane1, plane2, plane3;
uniform vec4 weights[4 * PLANES * ROWS * SIZE];
uniform vec4 bias;
uniform int first_row;

#define WEIGHT(plane, row, column, channel) weights[((plane * ROWS + row) * SIZE + column) * 4 + channel]
#define TAP(p, r, c) texel = texelFetch(plane##p, clamp(corner + ivec2(c, r), ivec2(0), last), 0); sum += WEIGHT(p, r, c, 0) * texel.x + WEIGHT(p, r, c, 1) * texel.y + WEIGHT(p, r, c, 2) * texel.z + WEIGHT(p, r, c, 3) * texel.w;

vec4 shade(ivec2 pixel)
{
    ivec2 corner = pixel - SIZE / 2 + ivec2(0, first_row);
    ivec2 last = textureSize(plane0, 0) - 1;
    vec4 texel, sum = bias;
    EACH_TAP
    return sum;
}
