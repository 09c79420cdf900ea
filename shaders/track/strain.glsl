// How far a field of offsets deforms the paint, from the singular values of its Jacobian.
#include "track/nodes.glsl"

// The smaller one-sided derivative, so that a seam on the other side does not count.
vec2 one_sided_derivative(sampler2D field, vec2 node, vec2 own, vec2 way)
{
    vec2 ahead = 0.5 * (at(field, node + 2.0 * way).xy - own) + way;
    vec2 behind = 0.5 * (own - at(field, node - 2.0 * way).xy) + way;
    return abs(log(length(ahead) + 1e-6)) < abs(log(length(behind) + 1e-6)) ? ahead : behind;
}

// The logarithms of the singular values: the largest and smallest factors on a length.
vec2 log_scales(sampler2D field, vec2 node, vec2 own)
{
    vec2 across = one_sided_derivative(field, node, own, vec2(1.0, 0.0)),
         down = one_sided_derivative(field, node, own, vec2(0.0, 1.0));
    float conformal = 0.5 * length(vec2(across.x + down.y, across.y - down.x));
    float shear = 0.5 * length(vec2(across.x - down.y, across.y + down.x));
    return log(max(vec2(conformal + shear, conformal - shear), 1e-3));
}

// 1 where paint is stretched, squeezed or sheared as far as it may be.
float strain(vec2 scales, float most_scale, float most_aspect)
{
    return max(max(scales.x, -scales.y) / log(most_scale),
               (scales.x - scales.y) / log(most_aspect));
}
