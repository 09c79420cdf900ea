// Reads a view for a picture of its size or larger.
uniform VIEW_SAMPLER view;
uniform ivec2 picture_size;

// No scale of false colour holds this one.
const vec4 NOT_A_NUMBER = vec4(0.0, 1.0, 1.0, 1.0);

ivec2 texel_under(ivec2 pixel)
{
    return (2 * pixel + 1) * textureSize(view, 0) / (2 * picture_size);
}

vec4 value_under(ivec2 pixel)
{
    return vec4(texelFetch(view, texel_under(pixel), 0));
}

bool is_finite(float value)
{
    return !isnan(value) && !isinf(value);
}
