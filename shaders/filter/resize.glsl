// Resamples along one axis.
// kernels: a row for each target position: its first source position, then weights four to a texel.
// BOUNDED keeps the result among the taps that weigh for it.
#include "filter/average.glsl"

uniform sampler2D source;
uniform sampler2D kernels;
uniform ivec2 axis;

vec4 shade(ivec2 pixel)
{
    int position = pixel.x * axis.x + pixel.y * axis.y;
    int first = int(texelFetch(kernels, ivec2(0, position), 0).x);
    ivec2 tap = pixel + axis * (first - position);
    ivec2 last = textureSize(source, 0) - 1;
    int columns = textureSize(kernels, 0).x;

    Average average = start_average();
    vec4 low = vec4(3.4028234e38), high = -low;
    for (int column = 1; column < columns; column++) {
        vec4 weights = texelFetch(kernels, ivec2(column, position), 0);
        for (int i = 0; i < 4; i++, tap += axis) {
            vec4 texel = texelFetch(source, min(tap, last), 0);
            add_to_average(average, texel, weights[i]);
#ifdef BOUNDED
            if (weights[i] > 0.0) {
                low = min(low, texel);
                high = max(high, texel);
            }
#endif
        }
    }
#ifdef BOUNDED
    return clamp(end_average(average), low, high);
#else
    return end_average(average);
#endif
}
