// Offsets at the nodes, from the places at every pixel that the method's first revision carried.
uniform sampler2D sources;
uniform int node_size;
uniform float trust;

vec4 shade(ivec2 node)
{
    ivec2 pixel = min(node * node_size, textureSize(sources, 0) - 1);
    return vec4((texelFetch(sources, pixel, 0).xy - vec2(pixel)) / float(node_size), trust, 0.0);
}
