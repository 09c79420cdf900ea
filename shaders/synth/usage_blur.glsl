// One direction of the triangle blur that turns counts into the use of each patch.
// The triangle falls from `patch_size` by CELL a cell, for REACH cells. The vertical pass also
// keeps a share of the previous usage: fresh counts alone make matches stampede back and forth.

#ifdef VERTICAL
uniform sampler2D counts, previous;
uniform float kept;
const ivec2 DIRECTION = ivec2(0, 1);
#else
uniform COUNT_SAMPLER counts;
const ivec2 DIRECTION = ivec2(1, 0);
#endif
uniform ivec2 last_cell;
uniform float scale;

vec4 shade(ivec2 cell)
{
    float sum = 0.0;
    for (int i = -REACH; i <= REACH; i++) {
        ivec2 at = cell + i * DIRECTION;
        ivec2 inside = clamp(at, ivec2(0), last_cell);
        float count = float(texelFetch(counts, inside, 0).x);
        sum += at == inside ? count * float(PATCH_SIZE - CELL * abs(i)) : 0.0;
    }
#ifdef VERTICAL
    return vec4(kept > 0.0 ? mix(sum * scale, texelFetch(previous, cell, 0).x, kept) : sum * scale);
#else
    return vec4(sum * scale);
#endif
}
