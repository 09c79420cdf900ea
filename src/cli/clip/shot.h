/* Runs a shot that may take several renders in a row: see fragsynth/shot.h. */
#ifndef CLI_CLIP_SHOT_H
#define CLI_CLIP_SHOT_H

#include "cli/clip/request.h"
#include "cli/device/device.h"

/* `mattes`, if not NULL, have been checked, and take the place of those that the flags name. */
bool run_shot(const clip_request *request, sequence *mattes, device *device, GError **error);

#endif
