// The slope of a belief: it points into the subject, and is 0 away from the outline.
#include "subject/units.glsl"

// Needs a linear sampler. The third component is the belief, blurred by 1 2 1 each way.
vec3 slope_at(sampler2D belief, vec2 at)
{
    vec4 corners = vec4(sample_at(belief, at - 0.5).x, sample_at(belief, at + vec2(0.5, -0.5)).x,
                        sample_at(belief, at + vec2(-0.5, 0.5)).x, sample_at(belief, at + 0.5).x);
    return vec3(dot(corners, vec4(-0.5, 0.5, -0.5, 0.5)), dot(corners, vec4(-0.5, -0.5, 0.5, 0.5)),
                dot(corners, vec4(0.25)));
}

vec2 direction_of(vec2 slope)
{
    return slope / max(length(slope), 1e-4);
}
