/* Opens the footage and the other sequences that a request names. */
#ifndef CLI_CLIP_INPUT_OPEN_INPUTS_H
#define CLI_CLIP_INPUT_OPEN_INPUTS_H

#include "cli/clip/input/inputs.h"

/* Lists the files, and counts the frames of movies. Refuses missing frames. */
clip_inputs *inputs_open(const clip_request *request, const char *scratch_folder, GError **error);

#endif
