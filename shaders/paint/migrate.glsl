// Offsets at the nodes, from the places at every pixel that the method's first revision carried.
uniform sampler2D places;
uniform int node_size;
uniform float trust;

vec4 shade(ivec2 node)
{
    ivec2 pixel = min(node * node_size, textureSize(places, 0) - 1);
    return vec4((texelFetch(places, pixel, 0).xy - vec2(pixel)) / float(node_size), trust, 0.0);
}
