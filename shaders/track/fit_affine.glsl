// Fits an affine model to a grid of offsets by iteratively reweighted least squares (IRLS), so that
// what moves on its own is ignored. A weak prior, the last model moved on by the camera, decides
// where there are too few samples. The output is the model's two texels.
#include "common/robust.glsl"
#include "track/affine.glsl"

uniform sampler2D samples; // xy: an offset; z: its weight; w: its mismatch
uniform sampler2D last_model, camera;
uniform sampler2D subject; // a matte of what does not count
uniform vec2 size;         // in nodes
uniform float spacing;     // of the samples' texels, in nodes

const ivec2 GRID = ivec2(26, 16);
const int ROUNDS = 6;
const float LEAST_DEVIATION = 0.1; // nodes
const float LAST_WEIGHT = 1e-3;    // of the prior, against 1 for a sample
const float DEVIATIONS = 2.0;      // the Cauchy scale
const float FIRST_DEVIATION = 1e3; // nodes, so that all samples count in the first round

mat2x3 expected_fit()
{
    mat2x3 last = affine_factors(last_model), moved = affine_factors(camera);
    return last + moved + moved * mat2(last) / max(size.x, size.y);
}

vec4 shade(ivec2 row)
{
    vec2 count = vec2(textureSize(samples, 0));
    mat2x3 expected = expected_fit(), fit = expected;
    float deviation = FIRST_DEVIATION, mismatch = 0.0;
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
                float inlier = cauchy(squared(residual), DEVIATIONS * deviation);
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
    return affine_texel(row.x, fit, deviation, mismatch);
}
