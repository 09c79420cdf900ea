// The weight of the temporal guide, which says nothing of what is new. Second output: that of the
// silhouette. A mask counts in full. A matte that we found counts as far as its outline is sure, and
// less away from that, where it may have lost a limb or gained a shadow.
uniform sampler2D motion, silhouette, confidence;
uniform vec2 weights; // of a sure outline, and away from any

vec4 shade(ivec2 node, out vec4 second)
{
    float is_far = smoothstep(0.8, 1.2, abs(texelFetch(silhouette, node, 0).x));
    second = vec4(mix(weights.x * textureLod(confidence, (vec2(node) + 0.5) / vec2(textureSize(motion, 0)), 0.0).x, weights.y, is_far));
    return texelFetch(motion, node, 0).zzzz;
}
