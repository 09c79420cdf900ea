#ifndef VIDEO_DEFLICKER_BLANK_H
#define VIDEO_DEFLICKER_BLANK_H

#include "clip/inputs.h"

/* Whether the styled frame is all one colour though the footage shows something, as when an image
 * model refuses a frame. */
bool deflicker_is_blank(const clip *clip, int frame, int step);

#endif
