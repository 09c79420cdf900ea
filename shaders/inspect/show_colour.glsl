// A view as it is.
#include "inspect/view.glsl"

vec4 shade(ivec2 pixel)
{
    return value_under(pixel);
}
