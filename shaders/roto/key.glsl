// Reads a drawn matte: a pixel's hue names its object, and its brightness is the cover.
#include "common/colour.glsl"
#include "common/sampling.glsl"
#include "roto/common.glsl"

const float SHADE_WEIGHT = 0.001; // it decides only among labels of one hue

uniform sampler2D key;
uniform int channels;
uniform bool is_cutout; // only its alpha counts
// The colour of each of the clip's objects in this key; black for those that it does not show.
uniform vec3 drawn[MAX_OBJECTS];
uniform bool is_merged; // `drawn` lists the key's colours, which all stand for one white object

float brightness(vec3 colour)
{
    return max(colour.r, max(colour.g, colour.b));
}

// Over black.
vec3 key_colour(ivec2 pixel)
{
    vec4 colour = unpacked(clamp(fetch_clamped(key, pixel), 0.0, 1.0), channels);
    return colour.a * (is_cutout ? vec3(1.0) : colour.rgb);
}

// How much of a pixel its object covers. A soft edge has its object's hue, only darker.
float key_cover(vec3 colour, out int object)
{
    vec3 hue = colour / max(brightness(colour), 1e-6);
    float least = 9.0, cover = 0.0;
    object = -1;
    for (int i = 0; i < MAX_OBJECTS; i++) {
        float full = brightness(drawn[i]);
        float apart = distance(hue, drawn[i] / max(full, 1e-6)) +
                      SHADE_WEIGHT * abs(brightness(colour) - full);
        if (full > 0.0 && apart < least) {
            least = apart;
            object = is_merged ? 0 : i;
            cover = min(brightness(colour) / full, 1.0);
        }
    }
    return cover;
}
