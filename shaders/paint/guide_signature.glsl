// Adds one of the user's guides to the guide signature, which folds them all into four channels.
// The squared distance of two signatures is about the guides' error. Each guide starts at a channel
// of its own, so that two seldom cancel.
#include "common/sampling.glsl"

uniform sampler2D guide, sum;
uniform int channels, first;
uniform float scale;

vec4 shade(ivec2 node)
{
    vec4 values = clamp(scale * texelFetch(guide, node, 0), -1e4, 1e4);
    vec4 total = sample_over(sum, node, textureSize(guide, 0));
    for (int i = 0; i < channels; i++)
        total[(first + i) & 3] += values[i];
    return total;
}
