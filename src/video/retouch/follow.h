/* Follows a region's surface from frame to frame: where it is, its light, and what hides it. */
#ifndef VIDEO_RETOUCH_FOLLOW_H
#define VIDEO_RETOUCH_FOLLOW_H

#include "video/retouch/region.h"

/* Frames need only their `edited` picture. The first is the key's own. */
void retouch_start_following(retouch_region *region, clip_walk *walk, const clip_frame *frame);
void retouch_follow(retouch_region *region, fsy_preset preset, const clip_frame *frame,
                    const clip_frame *previous);

#endif
