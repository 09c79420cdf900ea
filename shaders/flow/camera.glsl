// Fits an affine camera motion to a sample of the patches, by iteratively reweighted least squares
// (IRLS) with squared Cauchy weights. The next level's search gives it to patches without texture.
// Output: texel 0 gives the x of the motion and texel 1 its y, each as a dot product of xyz with
// (x, y, 1), where x and y run from -0.5 to 0.5 across the frame. In both, w is the share of the
// patches that disagree. Each direction has a row, so that a GPU fits both in the time of one.
#include "common/robust.glsl"

uniform sampler2D patches, confidence, reverse_patches, reverse_confidence;

const int COLUMNS = 12, ROWS = 8;
const int ITERATIONS = 6, SHIFT_ITERATIONS = 3; // the first ones allow little but a shift
const float FIRST_SCALE = 8.0;                  // pixels: the Cauchy scale, which halves
const float LAST_SCALE = 0.5;
const float LEAST_STIFFNESS = 0.002;            // Tikhonov damping of all but the shift
// A flat patch counts for no motion with this weight, or a wall would follow whoever passes it.
const float FLAT_WEIGHT = 0.4;
const float CENTRE_WEIGHT = 0.05; // against 0.5 more in a corner, since the subject is seldom there

// A patch's motion (xy) and its confidence (z).
vec3 patch_at(sampler2D motions, sampler2D confidences, vec2 at)
{
    return vec3(textureLod(motions, at, 0.0).xy, textureLod(confidences, at, 0.0).x);
}

vec4 shade(ivec2 pixel)
{
    vec2 size = vec2(textureSize(patches, 0));
    mat2x3 model = mat2x3(0.0);
    float scale = FIRST_SCALE, agreement = 0.0;
    for (int iteration = 0; iteration < ITERATIONS; iteration++) {
        mat3 normal = mat3(1e-12);
        mat2x3 rhs = mat2x3(0.0);
        float all_weights = 1e-12;
        for (int row = 0; row < ROWS; row++) {
            for (int column = 0; column < COLUMNS; column++) {
                vec2 at = (vec2(column, row) + 0.5) / vec2(COLUMNS, ROWS);
                at = (floor(at * size) + 0.5) / size;
                vec3 one_way = patch_at(patches, confidence, at);
                vec3 other = patch_at(reverse_patches, reverse_confidence, at);
                vec3 found = pixel.y == 0 ? one_way : other, position = vec3(at - 0.5, 1.0);
                vec2 fitted = position * model;
                // For the patch's motion, and for none.
                vec2 weights = vec2(found.z, FLAT_WEIGHT * (1.0 - found.z)) *
                               (CENTRE_WEIGHT + squared(position.xy));
                vec2 agrees = vec2(cauchy(squared(found.xy - fitted), scale),
                                   cauchy(squared(fitted), scale));
                all_weights += weights.x + weights.y * agrees.y;
                weights *= agrees * agrees;
                normal += (weights.x + weights.y) * outerProduct(position, position);
                rhs += weights.x * outerProduct(position, found.xy);
            }
        }
        float total = normal[2][2];
        float stiffness = iteration < SHIFT_ITERATIONS ? 1.0 : LEAST_STIFFNESS;
        normal = normal / total + mat3(stiffness, 0, 0, 0, stiffness, 0, 0, 0, 0);
        model = inverse(normal) * (rhs / total);
        agreement = total / all_weights;
        scale = max(0.5 * scale, LAST_SCALE);
    }
    return vec4(pixel.x == 0 ? model[0] : model[1], 1.0 - agreement);
}
