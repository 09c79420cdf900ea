/* Reads a clip through once, so that no bad file is first met hours into a render. */
#ifndef CLI_CLIP_INPUT_CHECK_INPUTS_H
#define CLI_CLIP_INPUT_CHECK_INPUTS_H

#include "cli/clip/input/inputs.h"

/* Decodes every needed image, checks its size, takes its fingerprint and finds the cuts. */
bool check_inputs(clip_inputs *clip, const clip_request *request, GError **error);

#endif
