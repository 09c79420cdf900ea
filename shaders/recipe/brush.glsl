// Brushwork is stored about mid grey, in units of the painting's usual contrast.
#include "common/colour.glsl"

uniform float contrast;

const float BRUSH_RANGE = 5.0; // such units, from black to white
