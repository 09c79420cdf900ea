/* What the driver adds to a method's outputs: the front and background of a layer, the frames of
 * a shot without keys, and the passes that only repeat an input. */
#ifndef CLIP_COMPOSITE_H
#define CLIP_COMPOSITE_H

#include "clip/method.h"

/* The outputs of a frame in a blank stretch. */
clip_outputs clip_blank_outputs(const clip *clip, int frame);

/* A new picture of `paint` between its front and background, or none if it has neither. */
clip_picture clip_composite(const clip *clip, int frame, int step, bool is_blank,
                            clip_picture paint);

/* Fills the passes of the layer and the matte, if they are wanted and the method has not. */
void clip_add_passes(const clip *clip, int frame, int step, clip_outputs *outputs);

#endif
