#ifndef CLI_VIDEO_EXTRACT_H
#define CLI_VIDEO_EXTRACT_H

#include "cli/video/request.h"

/* -extract: saves a movie's frames with the numbers, size and colours that a render will see. */
bool extract_frames(const video_request *request, GError **error);

#endif
