// The weight of the temporal guide at each node, which is 0 for what is newly in view.
// Second output: that of the silhouette. A mask counts in full. A matte that was found counts by
// the confidence in its outline, and less away from that, where it may have lost a limb.
#include "common/sampling.glsl"

uniform sampler2D motion, silhouette, confidence;
uniform vec2 weights; // at a confident outline, and away from any

const float NEAR = 0.8, FAR = 1.2; // bands from the outline

vec4 shade(ivec2 node, out vec4 second)
{
    float is_far = smoothstep(NEAR, FAR, abs(texelFetch(silhouette, node, 0).x));
    second = vec4(mix(weights.x * sample_over(confidence, node, textureSize(motion, 0)).x,
                      weights.y, is_far));
    return texelFetch(motion, node, 0).zzzz;
}
