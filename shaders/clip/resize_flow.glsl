// Gives a flow another size, in the pixels of that size.
uniform sampler2D flow;
uniform vec2 size;

vec4 shade(ivec2 pixel)
{
    vec2 motion = textureLod(flow, (vec2(pixel) + 0.5) / size, 0.0).xy;
    return vec4(motion * size / vec2(textureSize(flow, 0)), 0.0, 0.0);
}
