// What is near moves otherwise than what is far, by an amount that follows the camera's speed. So
// the last step's residuals, moved on and scaled, foretell the detail that the hole now hides.
#include "remove/motion.glsl"

uniform sampler2D last_residuals;
uniform float parallax_scale;

vec2 foretold_residual(ivec2 cell)
{
    vec2 shift = camera_at(vec2(cell), vec2(textureSize(last_residuals, 0))), last = vec2(0.0);
    // The way back includes the residual that is sought, so a second round corrects the first.
    for (int round = 0; round < 2; round++)
        last = sample_at(last_residuals, vec2(cell) + (shift + last) / float(cell_side)).xy;
    return parallax_scale * last;
}
