// A quick measure of how badly a place suits a node, in squared grey levels.
#include "paint/steering.glsl"
#include "track/mismatch.glsl"

uniform sampler2D colour, key_colour, gain;
uniform sampler2D layers, key_layers;
uniform float colour_scale; // the colour guide's weight over its default

const float LAYER_ERROR = 400.0;
const float TOLERANCE = 20.0, GRAIN_SHARE = 0.5, MOST_GRAIN = 60.0;

float misfit(vec2 node, vec2 place)
{
    float apart = at(layers, node).x - at(key_layers, place).x;
    return colour_scale * (squared_difference(at(colour, node) / at(gain, node), at(key_colour, place)) +
                           LAYER_ERROR * apart * apart) + steering_error(node, place);
}

// Any place that is this near is good enough. A closer match would cost whole strokes.
float tolerance_at(vec2 node)
{
    vec2 slope = at(slopes, node).yz;
    return TOLERANCE + GRAIN_SHARE * min(dot(slope, slope), MOST_GRAIN);
}
