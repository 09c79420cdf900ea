/* The black bars of a letterbox or a pillarbox, which are no part of the scene. */
#ifndef VIDEO_REMOVE_BARS_H
#define VIDEO_REMOVE_BARS_H

#include "clip/inputs.h"

/* If the frame has bars, fills what is removed from them in `edited`, marks them in its mask, and
 * hides them in `colour`, its RGBA. */
void remove_set_bars_aside(const clip *clip, clip_frame *frame, gpu_texture **colour);

#endif
