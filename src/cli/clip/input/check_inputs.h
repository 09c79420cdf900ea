/* Reads a clip through once, so that no bad file is first met hours into a render. */
#ifndef CLI_CLIP_INPUT_CHECK_INPUTS_H
#define CLI_CLIP_INPUT_CHECK_INPUTS_H

#include "cli/clip/input/inputs.h"

/* Decodes every needed image, checks its size, takes its fingerprint and finds the cuts. */
bool check_inputs(clip_inputs *clip, const clip_request *request, GError **error);

/* For keys that are mattes or drawn masks. They decide the method and so which frames are needed,
 * so they come before the clip is opened. `first_size` is optional. */
bool check_drawn_keys(const sequence *keys, fsy_input_check *check, size2 *first_size,
                      GError **error);

#endif
