/* Fills what the masks mark with the background. Each walk brings what its side of the shot shows;
 * the two are blended, and what neither knows is inpainted once and then tracked. */
#ifndef VIDEO_REMOVE_REMOVE_H
#define VIDEO_REMOVE_REMOVE_H

#include "clip/method.h"

extern const clip_method remove_method;

#endif
