/* Parts a key's frame into subject and background, by its motion, its colours and its paint. */
#ifndef SUBJECT_SEGMENT_H
#define SUBJECT_SEGMENT_H

#include "subject/clues.h"

/* The scene is at the key's frame. Returns a new texture of its size, above 0 on the subject. */
gpu_texture *subject_segment(const subject_scene *scene, const subject_clues *clues,
                             fsy_preset preset);

#endif
