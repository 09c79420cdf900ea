/* Looks for the edit in each key of a retouch, so that a wrong file is met before the render. */
#ifndef CLI_CLIP_INPUT_CHECK_EDITS_H
#define CLI_CLIP_INPUT_CHECK_EDITS_H

#include "cli/clip/input/reader.h"

/* After the clip's keys are listed. Refuses only if no key at all has an edit. */
bool check_edits(const clip_inputs *clip, const clip_request *request, reader *reader,
                 GError **error);

#endif
