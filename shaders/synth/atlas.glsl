// Lays turned and flipped copies of a texture out in a grid of cells. With EXCLUSION it gives the
// atlas's mask instead: 1 outside each copy, and where the copy draws on an excluded pixel.
// A copy's pixel p comes from turns[copy] * p + origins[copy] in the original.

uniform sampler2D original;
uniform ivec2 original_size, cell_size;
uniform int columns;
uniform vec4 turns[COPIES];
uniform vec2 origins[COPIES];

// Catmull-Rom. Bilinear copies would be blurrier, and so cheaper, than the original.
vec4 cubic_weights(float t)
{
    return 0.5 * vec4(((2.0 - t) * t - 1.0) * t, (3.0 * t - 5.0) * t * t + 2.0,
                      ((4.0 - 3.0 * t) * t + 1.0) * t, (t - 1.0) * t * t);
}

vec4 shade(ivec2 pixel)
{
    ivec2 cell = pixel / cell_size;
    int copy = cell.y * columns + cell.x;
    if (copy >= COPIES)
        return vec4(1.0);
    vec2 local = vec2(pixel - cell * cell_size);
    vec2 at = vec2(dot(turns[copy].xy, local), dot(turns[copy].zw, local)) + origins[copy];
    if (any(lessThan(at, vec2(0.0))) || any(greaterThan(at, vec2(original_size - 1))))
        return vec4(1.0);

    vec4 sum = vec4(0.0);
#ifndef NO_ORIGINAL
    vec4 across = cubic_weights(fract(at.x)), down = cubic_weights(fract(at.y));
    for (int y = 0; y < 4; y++) {
        for (int x = 0; x < 4; x++) {
            ivec2 tap = clamp(ivec2(at) + ivec2(x, y) - 1, ivec2(0), original_size - 1);
            sum += texelFetch(original, tap, 0) *
#ifdef EXCLUSION
                   float(across[x] * down[y] != 0.0);
#else
                   (across[x] * down[y]);
#endif
        }
    }
#endif
    return sum;
}
