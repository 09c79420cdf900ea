/* Groups the pieces of an edit into a few boxes, by agglomerative clustering. */
#ifndef VIDEO_RETOUCH_CLUSTER_H
#define VIDEO_RETOUCH_CLUSTER_H

#include "base/maths.h"
#include "fragsynth.h"

#define RETOUCH_MAX_PARTS 4

/* Boxes that lie apart and together hold all of the matte. Returns how many. */
int retouch_split_matte(const fsy_image *matte, rect parts[RETOUCH_MAX_PARTS]);

#endif
