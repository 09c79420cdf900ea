/* The methods that the clip driver runs, a folder each. */
#ifndef VIDEO_METHODS_H
#define VIDEO_METHODS_H

#include "clip/method.h"

/* NULL for an unknown one. */
const clip_method *video_method(fsy_method method);

#endif
