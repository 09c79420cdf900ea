// A Gaussian along one axis: weight = peak * exp(falloff * distance^2). Borders clamp.
#include "filter/average.glsl"

uniform sampler2D source;
uniform ivec2 axis;
uniform int radius;
uniform float peak, falloff;

vec4 shade(ivec2 pixel)
{
    ivec2 last = textureSize(source, 0) - 1;
    Average average = start_average();
    add_to_average(average, texelFetch(source, pixel, 0), peak);
    for (int tap = 1; tap <= radius; tap++) {
        float weight = peak * exp(falloff * float(tap * tap));
        add_to_average(average, texelFetch(source, max(pixel - axis * tap, 0), 0), weight);
        add_to_average(average, texelFetch(source, min(pixel + axis * tap, last), 0), weight);
    }
    return end_average(average);
}
