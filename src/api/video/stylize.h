/* Pushes a shot's results through `write`, a stretch at a time. */
#ifndef API_VIDEO_STYLIZE_H
#define API_VIDEO_STYLIZE_H

#include "fragsynth.h"

/* Paints one stretch that has been planned. */
fsy_status stylize_stretch(fsy_session *session, const fsy_video *video,
                           const fsy_video_params *params, const fsy_stretch *stretch);

#endif
