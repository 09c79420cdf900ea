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
