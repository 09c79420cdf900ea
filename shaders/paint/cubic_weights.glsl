// Keys' cubic. Catmull and Rom's -0.5 would soften fine brushwork.
#ifndef SHARPNESS
#define SHARPNESS -0.75
#endif

vec4 cubic_weights(float t)
{
    vec2 near = vec2(t, 1.0 - t);
    vec2 inner = ((SHARPNESS + 2.0) * near - (SHARPNESS + 3.0)) * near * near + 1.0;
    vec2 outer = SHARPNESS * near * near.yx * near.yx;
    return vec4(outer.x, inner, outer.y);
}
