// Keys' cubic. Catmull and Rom's -0.5 would soften fine brushwork.
#include "common/sampling.glsl"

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
