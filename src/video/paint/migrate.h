/* Goes on from the checkpoints of the method's earlier revisions. */
#ifndef VIDEO_PAINT_MIGRATE_H
#define VIDEO_PAINT_MIGRATE_H

#include "clip/method.h"

#define PAINT_REVISIONS                                                                            \
    {                                                                                              \
        "paint 6", "paint 5", "paint 4", "paint 3", "paint 2", "0.1.0"                             \
    }

/* As `migrate` in clip_method. */
void paint_migrate(clip_walk *walk, fsy_blob checkpoint, int age, const clip_frame *frame);

#endif
