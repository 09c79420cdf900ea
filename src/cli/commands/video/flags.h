#ifndef CLI_COMMANDS_VIDEO_FLAGS_H
#define CLI_COMMANDS_VIDEO_FLAGS_H

#include "cli/clip/request.h"

extern const flag_group video_flag_groups[];

/* clip_request_init(), and the flags that the library's table of weights gives. */
void video_request_init(void *request);

#endif
