// Robust comparisons of motions and colours.

float squared(vec2 v)
{
    return dot(v, v);
}

float squared(vec3 v)
{
    return dot(v, v);
}

// From 1 for no difference, through a half at `knee`, towards 0.
float likeness(float squared_difference, float knee)
{
    return knee * knee / (knee * knee + squared_difference);
}

float unlikeness(vec2 difference, float knee)
{
    return 1.0 - likeness(squared(difference), knee);
}
