/* Copies and checks the public structs of video. */
#ifndef API_VIDEO_CHECK_H
#define API_VIDEO_CHECK_H

#include "clip/inputs.h"

/* Leaves the clip with no device, and the default plan. */
fsy_status read_video(clip *clip, const fsy_video *video, const fsy_video_params *params);
fsy_status check_stretch(const fsy_stretch *stretch);

/* Looks at neither keys nor cuts, so that planning a long clip takes linear time. */
fsy_status read_plan(fsy_clip *plan, const fsy_clip *given);

/* All of the above, the keys and the cuts. It sets the plan's method. */
fsy_status read_clip(clip *clip, const fsy_video *video, const fsy_video_params *params,
                     const fsy_clip *plan);

/* Only of a method that searches for patches. */
fsy_status check_patch_fits(const clip *clip);

#endif
