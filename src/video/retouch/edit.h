/* Finds what a key changes in its frame, on the host. */
#ifndef VIDEO_RETOUCH_EDIT_H
#define VIDEO_RETOUCH_EDIT_H

#include "base/maths.h"
#include "fragsynth.h"

#define RETOUCH_MAX_PARTS 4

/* A new image of one float: the key's alpha if that lets the frame show anywhere, and otherwise
 * where the two differ, with a soft edge. They have one size. */
fsy_status retouch_find_matte(const fsy_image *key, const fsy_image *frame, fsy_image *matte);

/* Boxes that lie apart and together hold all of the matte. Returns how many. */
int retouch_split_matte(const fsy_image *matte, rect parts[RETOUCH_MAX_PARTS]);

/* A new image of RGBA floats: that part of the key, with the matte multiplied in. `part` first
 * grows by a clear pixel on each side. */
fsy_status retouch_cut_out(const fsy_image *key, const fsy_image *matte, rect *part,
                           fsy_image *edit);

#endif
