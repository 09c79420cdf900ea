/* Corrects an object by a frame's strokes. */
#ifndef VIDEO_ROTO_STROKES_H
#define VIDEO_ROTO_STROKES_H

#include "video/roto/key.h"

bool roto_has_strokes(const clip *clip, int frame, int step);

/* Spreads them over like colours. The corrected frame then serves the segmenter as its key. */
void roto_apply_strokes(clip_picture strokes, const roto_palette *palette, int object,
                        const subject_scene *scene, subject_segmenter *segmenter);

#endif
