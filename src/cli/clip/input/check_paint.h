/* Finds keys that were saved to be painted on, and never were. */
#ifndef CLI_CLIP_INPUT_CHECK_PAINT_H
#define CLI_CLIP_INPUT_CHECK_PAINT_H

#include "cli/clip/input/reader.h"

/* Names the key of that frame, if it has one that looks like `filmed`, or is blank. The user may
 * mean a fade to either, so neither is an error. */
bool check_paint(const clip_inputs *clip, const clip_request *request, reader *reader, int frame,
                 const fsy_thumbnail *filmed, GError **error);

#endif
