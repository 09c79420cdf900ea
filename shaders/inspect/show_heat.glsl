// Black at 0, through purple to orange at `range.x`, then ever more slowly through yellow to white.
#include "inspect/view.glsl"

uniform vec2 range;
uniform int channel;

vec4 shade(ivec2 pixel)
{
    float value = value_under(pixel)[channel];
    if (!is_finite(value))
        return NOT_A_NUMBER;
    float heat = 4.0 - 4.0 / (1.0 + max(value, 0.0) / max(range.x, 1e-20));
    vec3 colour = vec3(0.45, 0.1, 0.5) * clamp(heat, 0.0, 1.0);
    colour = mix(colour, vec3(0.95, 0.4, 0.1), clamp(heat - 1.0, 0.0, 1.0));
    colour = mix(colour, vec3(1.0, 0.95, 0.3), clamp(heat - 2.0, 0.0, 1.0));
    return vec4(mix(colour, vec3(1.0), clamp(heat - 3.0, 0.0, 1.0)), 1.0);
}
