/* Propagates drawn mattes through a clip. */
#ifndef VIDEO_ROTO_ROTO_H
#define VIDEO_ROTO_ROTO_H

#include "clip/method.h"

/* The second walks whole shots and takes up the keys as it passes them, so that an object outlives
 * a key which does not mark it. */
extern const clip_method roto_method, roto_across_keys_method;

#endif
