// A window of the footage, as RGB over black.
#include "retouch/window.glsl"

uniform sampler2D footage;
uniform int channels;

const int MOST_TAPS = 4; // each way

vec4 shade(ivec2 node)
{
    load_nodes(footage);
    int taps = min(int(ceil(window.z)), MOST_TAPS);
    vec2 centre = to_pixel(window, vec2(node));
    // Each tap is a pixel wide, so together they span the node.
    float apart = (window.z - 1.0) / float(max(taps - 1, 1));
    vec4 sum = vec4(0.0);
    for (int i = 0; i < taps * taps; i++)
        sum += at(footage, centre + apart * square_tap(i, taps));
    sum /= float(taps * taps);
    return vec4(over_black(sum, channels), 1.0);
}
