// Turns the specks of a matte over to the side that surrounds them.
// Output: the labels, as from assign.glsl.
uniform sampler2D labels, specks;

vec4 shade(ivec2 pixel)
{
    vec4 own = texelFetch(labels, pixel, 0);
    return texelFetch(specks, pixel, 0).x > 0.5 ? vec4(1.0 - own.x, own.yzw) : own;
}
