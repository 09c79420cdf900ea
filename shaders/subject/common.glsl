// What the passes that find and follow a subject share. They work on the shrunk frame, and count in
// its pixels.
#include "common/colour.glsl"
#include "common/robust.glsl"
#include "common/sampling.glsl"

const int CELL = 8; // pixels a side, as SUBJECT_CELL
const int BLOCK = 4; // pixels a side, for which the confidence is found

// Log odds from two distances: positive if that to the subject is the shorter.
float distance_log_odds(float to_subject, float to_background, float noise)
{
    return log((to_background + noise) / (to_subject + noise));
}
