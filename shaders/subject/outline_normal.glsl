// The gradient of a probability. It points into the subject, and is 0 away from the outline.
#include "subject/common.glsl"

// Needs a linear sampler. The third component is the probability, blurred by 1 2 1 each way.
vec3 gradient_at(sampler2D probability, vec2 at)
{
    vec4 corners = vec4(sample_at(probability, at - 0.5).x,
                        sample_at(probability, at + vec2(0.5, -0.5)).x,
                        sample_at(probability, at + vec2(-0.5, 0.5)).x,
                        sample_at(probability, at + 0.5).x);
    return vec3(dot(corners, vec4(-0.5, 0.5, -0.5, 0.5)), dot(corners, vec4(-0.5, -0.5, 0.5, 0.5)),
                dot(corners, vec4(0.25)));
}

vec2 direction_of(vec2 gradient)
{
    return gradient / max(length(gradient), 1e-4);
}
