/* For a key that is, in some part, a colour grade or a colouring of its frame. There the paint
 * follows the footage, so the result can have colours that the key does not. */
#ifndef VIDEO_PAINT_GRADE_H
#define VIDEO_PAINT_GRADE_H

#include "track/tracker.h"

typedef struct paint_grade {
    gpu_texture *to_luma, *to_chroma; /* by cell: the paint's response to the footage */
    float share;                      /* of those that are not 0 */
    gpu_texture *base_layer;          /* smoothed colours for untracked nodes */
} paint_grade;

/* `frame` is the key's own. The walk's state owns the textures. */
void paint_grade_start(paint_grade *self, clip_walk *walk, const clip_frame *frame);

/* `nnf` is the search's, after its step. */
void paint_grade_step(paint_grade *self, const tracker *tracker, const clip_picture *key,
                      const gpu_texture *nnf);

#endif
