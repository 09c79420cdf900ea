// Robust comparisons of motions and colours.
#include "common/robust.glsl"

// From 1 for no difference, through a half at `knee`, towards 0.
float likeness(float squared_difference, float knee)
{
    return knee * knee / (knee * knee + squared_difference);
}

float unlikeness(vec2 difference, float knee)
{
    return 1.0 - likeness(squared(difference), knee);
}
