// The background's offsets at every node, also where it is hidden: the affine model plus the
// residual that push-pull has interpolated.
// xy: the offset. z: 1, for full trust.
#include "track/affine.glsl"
#include "track/cells.glsl"

uniform sampler2D model, residual;
uniform vec2 size; // in nodes

vec4 shade(ivec2 node)
{
    return vec4(affine_offset(model, vec2(node), size) + between_cells(residual, vec2(node)).xy,
                1.0, 0.0);
}
