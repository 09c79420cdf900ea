/* Which frames of a clip are wanted, and which must be read to make them. */
#ifndef CLI_CLIP_INPUT_RANGES_H
#define CLI_CLIP_INPUT_RANGES_H

#include "cli/clip/input/inputs.h"

/* Before the inputs are opened: the most that may be needed, so that a movie is read no further. */
void ranges_plan(clip_inputs *clip, const clip_request *request);

/* Once they are open: narrows that to the frames that there are, and refuses a gap. */
bool ranges_settle(clip_inputs *clip, const clip_request *request, GError **error);

#endif
