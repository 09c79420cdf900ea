// The figure is the part of the key that drawn lines enclose, or that stands before a plain
// backdrop.
#include "subject/common.glsl"

uniform sampler2D enclosure;  // the strongest line that any path from the border must cross
uniform sampler2D strengths;  // of the line at each pixel (x)
uniform sampler2D difference; // the difference matte, from -1 to 1
uniform float least_barrier;  // the strength from which a line counts as an outline
uniform bool has_backdrop, is_all_plain;

const float WEAK = 0.7, STRONG = 1.3; // times `least_barrier`

// From 0 to 1: whether a pixel is in the figure (x), on a line (y), and shows the backdrop (z).
vec3 figure_at(ivec2 pixel)
{
    float differs = has_backdrop ? fetch_clamped(difference, pixel).x : 1.0;
    vec2 barriers = vec2(fetch_clamped(enclosure, pixel).x, fetch_clamped(strengths, pixel).x);
    barriers.x = max(barriers.x, barriers.y); // a line belongs to it on every side
    vec2 drawn =
        is_all_plain ? vec2(1.0, 0.0) : smoothstep(WEAK, STRONG, barriers / least_barrier);
    return vec3(min(drawn.x, 0.5 + 0.5 * differs), drawn.y, max(-differs, 0.0));
}
