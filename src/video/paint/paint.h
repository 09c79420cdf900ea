/* Carries a key's paint from frame to frame. */
#ifndef VIDEO_PAINT_PAINT_H
#define VIDEO_PAINT_PAINT_H

#include "clip/method.h"

extern const clip_method paint_method;

#endif
