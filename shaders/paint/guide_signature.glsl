// Adds one of the user's guides to a signature of them all, whose squared distance is about their
// error. Each starts at a component of its own, so that two seldom cancel.
uniform sampler2D guide, sum;
uniform int channels, first;
uniform float scale;

vec4 shade(ivec2 node)
{
    vec4 values = clamp(scale * texelFetch(guide, node, 0), -1e4, 1e4), total = textureLod(sum, (vec2(node) + 0.5) / vec2(textureSize(guide, 0)), 0.0);
    for (int i = 0; i < channels; i++)
        total[(first + i) & 3] += values[i];
    return total;
}
