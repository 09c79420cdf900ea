// Robust weights, which let a fit or a mean ignore its outliers.

float squared(float x)
{
    return x * x;
}

float squared(vec2 v)
{
    return dot(v, v);
}

float squared(vec3 v)
{
    return dot(v, v);
}

float squared(vec4 v)
{
    return dot(v, v);
}

// The Cauchy weight: 1 for no residual, a half for one of `scale`, and never quite 0.
float cauchy(float squared_residual, float scale)
{
    return 1.0 / (1.0 + squared_residual / (scale * scale));
}
