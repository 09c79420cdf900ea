// Weighs each cell's drift for two fields: the background's, in which what moves unlike the camera
// hardly counts, and (second output) that of whatever is nearest. Given those fields from a first
// round, it also drops the cells that disagree with them.
#include "remove/motion.glsl"

uniform sampler2D survey, background, nearest;
uniform bool has_fields;

const float MOVER_WEIGHT = 0.02;

float agreement(vec2 difference)
{
    float like = cauchy(squared(difference), tolerance);
    return like * like;
}

vec4 shade(ivec2 cell, out vec4 second)
{
    vec3 own = texelFetch(survey, cell, 0).xyz;
    vec2 drift = own.xy - camera_at(vec2(cell), vec2(textureSize(survey, 0)));
    vec2 weights = max(own.z, 0.0) * vec2(MOVER_WEIGHT + agreement(drift), 1.0);
    if (has_fields)
        weights *= vec2(agreement(drift - mean_of(texelFetch(background, cell, 0)).xy),
                        agreement(drift - mean_of(texelFetch(nearest, cell, 0)).xy));
    second = weights.y * vec4(drift, 0.0, 1.0);
    return weights.x * vec4(drift, 0.0, 1.0);
}
