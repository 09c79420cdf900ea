// Reads a drawn matte.
#include "common/colour.glsl"
#include "common/sampling.glsl"

const int MAX_OBJECTS = 8; // as FSY_MAX_OBJECTS
const float SHADE_WEIGHT = 0.001; // it decides only among labels of one hue

uniform sampler2D key;
uniform int channels;
uniform int is_cutout; // only its alpha counts
// The colour of each of the clip's objects in this key; black for those that it does not show.
// With an alpha of 1 they are just the key's colours, which all stand for one white object.
uniform vec4 drawn[MAX_OBJECTS];

float brightness(vec3 colour)
{
    return max(colour.r, max(colour.g, colour.b));
}

// Over black.
vec3 key_colour(ivec2 pixel)
{
    vec4 colour = unpacked(clamp(fetch_clamped(key, pixel), 0.0, 1.0), channels);
    return colour.a * (is_cutout != 0 ? vec3(1.0) : colour.rgb);
}

// How much of a pixel its object covers. A soft edge has its object's hue, only darker.
float key_cover(vec3 colour, out int object)
{
    vec3 hue = colour / max(brightness(colour), 1e-6);
    float least = 9.0, cover = 0.0;
    object = -1;
    for (int i = 0; i < MAX_OBJECTS; i++) {
        float full = brightness(drawn[i].rgb);
        float apart = distance(hue, drawn[i].rgb / max(full, 1e-6)) + SHADE_WEIGHT * abs(brightness(colour) - full);
        if (full > 0.0 && apart < least) {
            least = apart;
            object = drawn[i].a > 0.0 ? 0 : i;
            cover = min(brightness(colour) / full, 1.0);
        }
    }
    return cover;
}
