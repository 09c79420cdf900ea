// Fits an affine field to most of the samples (xy, weighted by z), by reweighted least squares.
// Where they are too few it keeps to the last fit, moved on by the camera.
#include "common/robust.glsl"
#include "track/affine.glsl"

uniform sampler2D samples, last_model, camera;
uniform sampler2D subject; // a matte of what does not count
uniform vec2 size;     // in nodes
uniform float spacing; // of the samples' texels, in nodes

const ivec2 GRID = ivec2(26, 16);
const int ROUNDS = 6;
const float LEAST_DEVIATION = 0.1; // nodes
const float LAST_WEIGHT = 1e-3;

mat2x3 factors(sampler2D model)
{
    return mat2x3(texelFetch(model, ivec2(0, 0), 0).xyz, texelFetch(model, ivec2(1, 0), 0).xyz);
}

mat2x3 expected_fit()
{
    mat2x3 last = factors(last_model), moved = factors(camera);
    return last + moved + moved * mat2(last) / max(size.x, size.y);
}

vec4 shade(ivec2 row)
{
    vec2 count = vec2(textureSize(samples, 0));
    mat2x3 expected = expected_fit(), fit = expected;
    float deviation = 1e3, mismatch = 0.0;
    for (int round = 0; round < ROUNDS; round++) {
        mat3 normal = mat3(LAST_WEIGHT);
        mat2x3 rhs = mat2x3(0.0);
        vec3 sums = vec3(0.0, 0.0, 1e-6);
        // Two loops, as a GPU then unrolls the inner one and overlaps its fetches.
        for (int y = 0; y < GRID.y; y++) {
            for (int x = 0; x < GRID.x; x++) {
                vec2 cell = floor((vec2(x, y) + 0.5) / vec2(GRID) * count) + 0.5;
                vec4 found = textureLod(samples, cell / count, 0.0);
                found.z *= 1.0 - textureLod(subject, cell / count, 0.0).x;
                vec3 basis = affine_basis(cell * spacing - 0.5, size);
                float residual = distance(found.xy, basis * fit);
                float inlier = cauchy(squared(residual), 2.0 * deviation);
                float weight = found.z * inlier * inlier;
                normal += weight * outerProduct(basis, basis);
                rhs += weight * outerProduct(basis, found.xy - basis * expected);
                sums += found.z * inlier * vec3(residual, found.w, 1.0);
            }
        }
        fit = expected + inverse(normal) * rhs;
        deviation = max(sums.x / sums.z, LEAST_DEVIATION);
        mismatch = sums.y / sums.z;
    }
    return row.x == 0 ? vec4(fit[0], deviation) : vec4(fit[1], mismatch);
}
