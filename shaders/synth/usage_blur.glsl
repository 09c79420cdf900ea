// One direction of the triangle blur that turns counts into the use of each patch.
// The triangle falls from `peak` by 1 a cell, for REACH cells. The vertical pass also keeps a share
// of the previous usage, as fresh counts alone make matches stampede back and forth.
// kept: that share where use is falling (x) and where it is rising (y).

#include "common/fetch.glsl"

#ifdef VERTICAL
uniform sampler2D counts, previous;
uniform vec2 kept;
const ivec2 DIRECTION = ivec2(0, 1);
#else
uniform COUNT_SAMPLER counts;
const ivec2 DIRECTION = ivec2(1, 0);
#endif
uniform ivec2 last_cell;
uniform float peak, scale;

vec4 shade(ivec2 cell)
{
    vec2 texel = 1.0 / vec2(last_cell + 1);
    float use = 0.0;
    for (int i = -REACH; i <= REACH; i++) {
        ivec2 at = cell + i * DIRECTION;
        ivec2 inside = clamp(at, ivec2(0), last_cell);
        float count = float(FETCH(counts, inside, texel).x);
        use += at == inside ? count * (peak - float(abs(i))) : 0.0;
    }
    use *= scale;
#ifdef VERTICAL
    float old = FETCH(previous, cell, texel).x;
    use = mix(use, old, use > old ? kept.y : kept.x);
#endif
    return vec4(use);
}
