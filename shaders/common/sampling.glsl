// Reading textures by position in pixels, where whole numbers are the centres of texels.

// Needs a linear sampler.
vec4 sample_at(sampler2D image, vec2 position)
{
    return textureLod(image, (position + 0.5) / vec2(textureSize(image, 0)), 0.0);
}

// Of a texture with a texel for each cell of `side` by `side` pixels. Needs a linear sampler.
vec4 sample_cells(sampler2D cells, vec2 pixel, int side)
{
    return sample_at(cells, (pixel + 0.5) / float(side) - 0.5);
}

// Of a texture of any size that covers a picture of `size` pixels.
vec4 sample_over(sampler2D image, ivec2 pixel, ivec2 size)
{
    return textureLod(image, (vec2(pixel) + 0.5) / vec2(size), 0.0);
}

vec4 fetch_clamped(sampler2D image, ivec2 pixel)
{
    return texelFetch(image, clamp(pixel, ivec2(0), textureSize(image, 0) - 1), 0);
}

bool is_inside(vec2 position, ivec2 size)
{
    return all(greaterThanEqual(position, vec2(-0.5))) &&
           all(lessThanEqual(position, vec2(size) - 0.5));
}

// Tap `i` of a square of `side` by `side` texels about its centre.
vec2 square_tap(int i, int side)
{
    return vec2(i % side, i / side) - 0.5 * float(side - 1);
}

const ivec2 LEFT = ivec2(-1, 0), RIGHT = ivec2(1, 0), UP = ivec2(0, -1), DOWN = ivec2(0, 1);
