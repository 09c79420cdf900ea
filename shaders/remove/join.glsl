// Mixes the two walks' pictures, the cheaper counting more.
// Second output: 1 where neither knows the background.
#include "remove/common.glsl"

uniform sampler2D earlier, earlier_cost, later, later_cost;

vec4 shade(ivec2 pixel, out vec4 second)
{
    vec2 costs = UNKNOWN * vec2(texelFetch(earlier_cost, pixel, 0).r, texelFetch(later_cost, pixel, 0).r);
    bvec2 is_unknown = greaterThan(costs, vec2(0.5 * (INVENTED + UNKNOWN)));
    second = vec4(all(is_unknown));
    vec2 doubts = mix(pow(costs + 1.0, vec2(1.5)), vec2(1e12), is_unknown);
    return mix(texelFetch(earlier, pixel, 0), texelFetch(later, pixel, 0), doubts.x / (doubts.x + doubts.y));
}
