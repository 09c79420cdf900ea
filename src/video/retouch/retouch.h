/* Lays only what a key changes over the footage: see docs/retouch.md. */
#ifndef VIDEO_RETOUCH_RETOUCH_H
#define VIDEO_RETOUCH_RETOUCH_H

#include "clip/method.h"

extern const clip_method retouch_method, fix_method;

#endif
