// The triangle blur that turns counts into the use of each patch, in one direction or both.
// The triangle falls from `peak` by 1 a cell, for `reach` cells. A share of the previous usage is
// kept, as fresh counts alone make matches stampede back and forth.
// kept: that share where use is falling (x) and where it is rising (y).
// second: zeros, for the next count to start from.

#include "common/fetch.glsl"

#ifdef FROM_ROWS
uniform sampler2D counts;
#else
uniform COUNT_SAMPLER counts;
#endif
uniform sampler2D previous;
uniform vec2 kept;
uniform ivec2 reach;
uniform float peak, scale;

#ifdef SECOND_TEXEL
vec4 shade(ivec2 cell, out SECOND_TEXEL second)
{
    second = SECOND_TEXEL(0);
#else
vec4 shade(ivec2 cell)
{
#endif
    vec2 texel = TEXEL_SIZE(counts), here = CENTRE(cell, texel), last = vec2(reach);
    float top = abs(peak), use = 0.0;
    for (vec2 way = -last; way.y <= last.y;
         way = way.x < last.x ? way + vec2(1.0, 0.0) : vec2(-last.x, way.y + 1.0)) {
        vec2 place = here + way * texel, weights = top - abs(way);
        float count = float(textureLod(counts, place, 0.0).x);
        use += floor(place) == vec2(0.0) ? count * weights.x * weights.y : 0.0;
    }
    use *= scale;
    float old = textureLod(previous, here, 0.0).x;
    return vec4(mix(use, old, use > old ? kept.y : kept.x));
}
