// Weighs each cell's residual motion, for push-pull to interpolate across the hole. Both outputs
// hold the residual times its weight (xy), and the weight (w). The first is for the background, in
// which what moves unlike the camera hardly counts. The second is for whatever surface is nearest.
// Later rounds are IRLS: cells that disagree with the last round's result lose weight.
#include "remove/motion.glsl"

uniform sampler2D cells, background, nearest;
uniform bool has_last_round;

const float MOVER_WEIGHT = 0.02; // the least, of a cell that moves unlike the camera

float agreement(vec2 difference)
{
    float weight = cauchy(squared(difference), tolerance);
    return weight * weight;
}

vec4 shade(ivec2 cell, out vec4 second)
{
    vec3 own = texelFetch(cells, cell, 0).xyz;
    vec2 residual = own.xy - camera_at(vec2(cell), vec2(textureSize(cells, 0)));
    vec2 weights = own.z * vec2(MOVER_WEIGHT + agreement(residual), 1.0);
    if (has_last_round)
        weights *= vec2(agreement(residual - mean_of(texelFetch(background, cell, 0)).xy),
                        agreement(residual - mean_of(texelFetch(nearest, cell, 0)).xy));
    second = weights.y * vec4(residual, 0.0, 1.0);
    return weights.x * vec4(residual, 0.0, 1.0);
}
