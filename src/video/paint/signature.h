/* The guide signature: all of the user's guides, weighted and folded into four channels. */
#ifndef VIDEO_PAINT_SIGNATURE_H
#define VIDEO_PAINT_SIGNATURE_H

#include "clip/method.h"

/* A new texture, in grey levels, from the FSY_MAX_EXTRA_GUIDES pictures of `extras`. It is one
 * texel of zeros if none has a texture. */
gpu_texture *paint_guide_signature(const clip *clip, const clip_picture *extras);

/* The extra guides show faintly in its pyramid, so that they give the motion where the footage is
 * flat. The mask does not: its outline would drag the background along. */
clip_frame paint_read_frame(const clip *clip, int number, int step);

#endif
