// The range weight of the bilateral filters that work on paint.
#include "common/robust.glsl"
#include "paint/alpha.glsl"

// Near 1 for two strokes of one thing, and near 0 for the paint of another thing. Never quite 0.
float paint_similarity(vec4 a, vec4 b)
{
    const float SCALE = 50.0 / 255.0; // of the Cauchy weight, which is cubed
    vec4 apart = min(abs(a - b), 4.0) / SCALE;
    float near = cauchy(squared(apart), 1.0);
    return near * near * near;
}
