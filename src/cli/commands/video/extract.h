#ifndef CLI_COMMANDS_VIDEO_EXTRACT_H
#define CLI_COMMANDS_VIDEO_EXTRACT_H

#include "cli/clip/request.h"

/* -extract: saves a movie's frames with the numbers, size and colours that a render will see. */
bool extract_frames(const clip_request *request, GError **error);

#endif
