// One direction of the triangle blur that turns counts into the use of each patch.
// The triangle falls from `peak` by 1 a cell, for REACH cells. The vertical pass also keeps a share
// of the previous usage, as fresh counts alone make matches stampede back and forth.
// kept: that share where use is falling (x) and where it is rising (y).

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
    float use = 0.0;
    for (int i = -REACH; i <= REACH; i++) {
        ivec2 at = cell + i * DIRECTION;
        ivec2 inside = clamp(at, ivec2(0), last_cell);
        float count = float(texelFetch(counts, inside, 0).x);
        use += at == inside ? count * (peak - float(abs(i))) : 0.0;
    }
    use *= scale;
#ifdef VERTICAL
    float old = texelFetch(previous, cell, 0).x;
    use = mix(use, old, use > old ? kept.y : kept.x);
#endif
    return vec4(use);
}
