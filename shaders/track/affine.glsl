// An affine model of a field of offsets, stored in two texels. Their xyz are the factors of x, y
// and 1, first for the offset's x and then for its y. Their w hold two statistics of the fit.
// Positions count from the centre, in units of the longer side.

vec3 affine_basis(vec2 position, vec2 size)
{
    return vec3((position + 0.5 - 0.5 * size) / max(size.x, size.y), 1.0);
}

vec4 affine_texel(int index, mat2x3 factors, float deviation, float mismatch)
{
    return index == 0 ? vec4(factors[0], deviation) : vec4(factors[1], mismatch);
}

mat2x3 affine_factors(sampler2D model)
{
    return mat2x3(texelFetch(model, ivec2(0, 0), 0).xyz, texelFetch(model, ivec2(1, 0), 0).xyz);
}

// The inliers' mean distance from the model, in nodes.
float affine_deviation(sampler2D model)
{
    return texelFetch(model, ivec2(0, 0), 0).w;
}

// The inliers' mean mismatch, which shows how grainy the footage is.
float affine_mismatch(sampler2D model)
{
    return texelFetch(model, ivec2(1, 0), 0).w;
}

vec2 affine_offset(sampler2D model, vec2 position, vec2 size)
{
    vec3 basis = affine_basis(position, size);
    mat2x3 factors = affine_factors(model);
    return vec2(dot(factors[0], basis), dot(factors[1], basis));
}
