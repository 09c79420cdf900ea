// An affine field of offsets is two texels: the factors of x, y and 1 for the offset's x, and then
// for its y. Positions are about the centre, in units of the longer side.
// The first w is the typical distance of the samples from the fit, and the second their mismatch.

vec3 affine_basis(vec2 position, vec2 size)
{
    return vec3((position + 0.5 - 0.5 * size) / max(size.x, size.y), 1.0);
}

vec2 affine_offset(sampler2D model, vec2 position, vec2 size)
{
    vec3 basis = affine_basis(position, size);
    return vec2(dot(texelFetch(model, ivec2(0, 0), 0).xyz, basis),
                dot(texelFetch(model, ivec2(1, 0), 0).xyz, basis));
}
