// Reading and writing pictures of one to four channels, and grids of cells over them.
#include "flow/sampling.glsl"

const float LEVEL = 1.0 / 255.0;
const vec3 LUMA = vec3(0.299, 0.587, 0.114);

// RGB and straight alpha.
vec4 unpacked(vec4 stored, int channels)
{
    return vec4(channels < 3 ? stored.rrr : stored.rgb,
                channels == 2 ? stored.g : channels == 4 ? stored.a : 1.0);
}

vec4 repacked(vec4 colour, int channels)
{
    return channels == 2 ? colour.raaa : colour;
}

// Between the cells of `side` pixels around a pixel. Needs a linear sampler.
vec4 sample_cells(sampler2D cells, vec2 pixel, int side)
{
    return sample_at(cells, (pixel + 0.5) / float(side) - 0.5);
}

mat3x4 sample_row(sampler2D image, vec3 xs, float y)
{
    return mat3x4(sample_at(image, vec2(xs.x, y)), sample_at(image, vec2(xs.y, y)),
                  sample_at(image, vec2(xs.z, y)));
}

// Keys' cubic in nine linear taps. A `lobe` of -0.5 never amplifies, so it can be repeated.
vec4 sample_sharp(sampler2D image, vec2 position, float lobe)
{
    vec2 corner = floor(position), t = position - corner, u = 1.0 - t;
    vec2 before = lobe * t * u * u, after = lobe * u * t * t, inner = 1.0 - before - after;
    vec2 middle = corner + (((lobe + 2.0) * u - (lobe + 3.0)) * u * u + 1.0) / inner;
    vec3 xs = vec3(corner.x - 1.0, middle.x, corner.x + 2.0);
    vec3 across = vec3(before.x, inner.x, after.x);
    return before.y * sample_row(image, xs, corner.y - 1.0) * across +
           inner.y * sample_row(image, xs, middle.y) * across +
           after.y * sample_row(image, xs, corner.y + 2.0) * across;
}
