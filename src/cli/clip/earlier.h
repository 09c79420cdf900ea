/* A clip's fingerprints as earlier releases found them, which made other pixels of the same movie.
 * Finding them decodes it again, so ask only about stored work that nothing else explains. */
#ifndef CLI_CLIP_EARLIER_H
#define CLI_CLIP_EARLIER_H

#include "cli/clip/task.h"

/* Makes `view` a copy of the task's clip with those fingerprints, which borrows all that it holds.
 * False if an earlier reading gives nothing new. */
bool earlier_view(task *task, movie_reading reading, clip_inputs *view);

/* Whether a frame of the stretch is not done, and yet has a file from before this run. */
bool earlier_frames_may_exist(const task *task, const fsy_stretch *stretch);

#endif
