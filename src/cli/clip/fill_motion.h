/* -motion-only: fills the motion cache and renders nothing. */
#ifndef CLI_CLIP_FILL_MOTION_H
#define CLI_CLIP_FILL_MOTION_H

#include "cli/clip/task.h"
#include "cli/device/device.h"

/* A shard takes a run of frames, whatever the keys and cuts. */
bool fill_motion(const clip_request *request, device *device, GError **error);
bool fill_motion_of_tasks(const GPtrArray *tasks, device *device, GError **error);

#endif
