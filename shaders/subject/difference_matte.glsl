// A difference matte against a plain backdrop, in octaves from the tolerance.
// Output (x): -1 where a pixel has the backdrop's colour, rising to 1 where it does not. Where the
// backdrop is poorly known, negative values shrink towards 0.
#include "subject/common.glsl"

uniform sampler2D colour;
uniform sampler2D backdrop; // by cell: its colour, and its error in grey levels (w)
uniform float tolerance;    // grey levels

// A subject sheds a little of its contrast on the backdrop around it, as blur, glow or shadow.
const int GLOW_PIXELS = 2;
const float GLOW = 0.08;

vec4 shade(ivec2 pixel)
{
    vec4 behind = sample_cells(backdrop, vec2(pixel), CELL);
    float apart = GREY_LEVELS * distance(texelFetch(colour, pixel, 0).rgb, behind.rgb);
    float nearby = 0.0;
    for (int i = 0; i < 4; i++) {
        ivec2 at = pixel + GLOW_PIXELS * (2 * ivec2(i & 1, i >> 1) - 1);
        nearby = max(nearby, GREY_LEVELS * distance(fetch_clamped(colour, at).rgb, behind.rgb));
    }
    float cue = clamp(log2(apart / (tolerance + behind.w + GLOW * nearby) + 1e-6), -1.0, 1.0);
    return vec4(cue < 0.0 ? cue * cauchy(squared(behind.w), tolerance) : cue);
}
