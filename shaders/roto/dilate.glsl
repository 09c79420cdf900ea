// One step of a greyscale dilation by a disc: the most opaque texel of a ring and its centre. For
// an erosion it is the clearest.
uniform sampler2D matte;
uniform vec4 opacity; // a texel's is its dot product with this; negative for an erosion
uniform float radius; // pixels

const int TAPS = 16;
const float TURN = 6.28319;

vec4 shade(ivec2 pixel)
{
    vec2 texel = 1.0 / vec2(textureSize(matte, 0));
    vec4 best = texelFetch(matte, pixel, 0);
    for (int i = 0; i < TAPS; i++) {
        float angle = TURN * float(i) / float(TAPS);
        vec2 at = vec2(pixel) + 0.5 + radius * vec2(cos(angle), sin(angle));
        vec4 other = textureLod(matte, at * texel, 0.0);
        best = dot(other - best, opacity) > 1e-4 ? other : best;
    }
    return best;
}
