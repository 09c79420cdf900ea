/* Segments a key's frame into subject and background, by its motion, its colours and its paint. */
#ifndef SUBJECT_GRABCUT_H
#define SUBJECT_GRABCUT_H

#include "subject/key_cues.h"

/* The scene is at the key's frame. Returns a new texture of its size, above 0 on the subject. */
gpu_texture *subject_grabcut(const subject_scene *scene, const subject_key_cues *cues,
                             fsy_preset preset);

#endif
