// What the passes that find and segment a subject share. They work on the shrunk frame and count in
// its pixels. A `probability` is that of a pixel showing the subject, and a `colour` is in the
// opponent space of shrink.glsl.
#include "common/colour.glsl"
#include "common/robust.glsl"
#include "common/sampling.glsl"

const int CELL = 8;  // pixels a side, in textures that sum up motion or area
const int BLOCK = 4; // pixels a side, in the texture of the outline's confidence

// From log odds to a probability.
float logistic(float log_odds)
{
    return 1.0 / (1.0 + exp(-log_odds));
}

// Log odds from two distances: positive if that to the subject is the shorter.
float distance_log_odds(float to_subject, float to_background, float noise)
{
    return log((to_background + noise) / (to_subject + noise));
}

// From 0 to 1: how far a colour is another, only darker. `tint` is the tolerance in grey levels.
float shadow_likeness(vec3 own, vec3 lit, float tint)
{
    float dimming = own.x / max(lit.x, 1e-3);
    float apart = GREY_LEVELS * distance(own.yz - 0.5, dimming * (lit.yz - 0.5));
    return dimming < 1.0 ? cauchy(squared(apart), tint) : 0.0;
}
