/* What -match-colours does. */
#ifndef CLI_CLIP_INPUT_GRADES_H
#define CLI_CLIP_INPUT_GRADES_H

#include "cli/clip/input/inputs.h"

/* Finds the grades of a checked clip's keys, and puts them in the keys' fingerprints. */
bool match_colours(clip_inputs *clip, GError **error);

#endif
