// Converts a checkpoint of the method's first revision, which held a source coordinate for each
// pixel.
// xy: the node's offset. z: `trust`.
uniform sampler2D sources;
uniform int node_size;
uniform float trust;

vec4 shade(ivec2 node)
{
    ivec2 pixel = min(node * node_size, textureSize(sources, 0) - 1);
    return vec4((texelFetch(sources, pixel, 0).xy - vec2(pixel)) / float(node_size), trust, 0.0);
}
