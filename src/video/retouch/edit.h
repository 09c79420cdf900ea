/* Finds what a key changes in its frame, on the host: a difference key that allows for JPEG. */
#ifndef VIDEO_RETOUCH_EDIT_H
#define VIDEO_RETOUCH_EDIT_H

#include "base/maths.h"
#include "fragsynth.h"

/* A new image of one float: the key's alpha if that lets the frame show anywhere, and otherwise
 * where the two differ, with a soft edge. They have one size. Without a
 * frame, it is the alpha. */
fsy_status retouch_find_matte(const fsy_image *key, const fsy_image *frame, fsy_image *matte);

/* A new image of RGBA floats: that part of the key, with the matte multiplied in. `part` first
 * grows by a clear pixel on each side. */
fsy_status retouch_cut_out(const fsy_image *key, const fsy_image *matte, rect *part,
                           fsy_image *edit);

#endif
