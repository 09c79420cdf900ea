// The weight of the temporal guide, which says nothing of what is new. Second output: that of the
// position guide, which says less there, and little of limbs that swing past each other.
uniform sampler2D motion, layers;

const float NEW_POSITION = 0.6, MOVING_POSITION = 0.15;

vec4 shade(ivec2 node, out vec4 second)
{
    float returns = texelFetch(motion, node, 0).z;
    second = vec4(mix(NEW_POSITION, 1.0, returns) * mix(1.0, MOVING_POSITION, texelFetch(layers, node, 0).x));
    return vec4(returns);
}
