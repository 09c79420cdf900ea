/* Reads a clip through once, so that no bad file is first met hours into a render. */
#ifndef CLI_CLIP_INPUT_CHECK_INPUTS_H
#define CLI_CLIP_INPUT_CHECK_INPUTS_H

#include "cli/clip/input/inputs.h"

/* Decodes every needed image, checks its size, takes its fingerprint and finds the cuts. */
bool check_inputs(clip_inputs *clip, const clip_request *request, GError **error);

/* Lists the cuts that were found. */
void note_cuts(const clip_inputs *clip, const clip_request *request);

/* Finds the grades of a checked clip's keys, and puts them in the keys' fingerprints. */
bool match_colours(clip_inputs *clip, GError **error);

#endif
