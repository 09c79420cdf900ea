// Weighs each cell's residual motion, for push-pull to interpolate across the hole. Both outputs
// hold a motion times its weight (xy), and the weight (w). The first is for the background: how its
// residual differs from the foretold one. What moves neither as foretold nor like the camera hardly
// counts there. The second is the residual of whatever surface is nearest.
// Later rounds are IRLS: cells that disagree with the last round's result lose weight.
#include "remove/parallax.glsl"

uniform sampler2D cells, background, nearest;
uniform bool has_last_round;

const float MOVER_WEIGHT = 0.03; // the least, of a cell that moves unlike the camera
const float STRICTNESS = 1.75;   // for the background

float agreement(vec2 difference)
{
    return squared(cauchy(squared(difference), tolerance));
}

vec4 shade(ivec2 cell, out vec4 second)
{
    vec3 own = texelFetch(cells, cell, 0).xyz;
    vec2 residual = own.xy - camera_at(vec2(cell), vec2(textureSize(cells, 0)));
    vec2 surprise = residual - foretold_residual(cell);
    vec2 weights = own.z * vec2(max(MOVER_WEIGHT + agreement(STRICTNESS * residual),
                                    agreement(STRICTNESS * surprise)),
                                1.0);
    if (has_last_round)
        weights *= vec2(
            agreement(STRICTNESS * (surprise - mean_of(texelFetch(background, cell, 0)).xy)),
            agreement(residual - mean_of(texelFetch(nearest, cell, 0)).xy));
    second = weights.y * vec4(residual, 0.0, 1.0);
    return weights.x * vec4(surprise, 0.0, 1.0);
}
