/* The search sees the paint, so a repainted key needs a new search. But the NNFs of any earlier
 * painting of that frame make a good draft, and the motion cache keeps them for that. */
#ifndef VIDEO_PAINT_DRAFT_H
#define VIDEO_PAINT_DRAFT_H

#include "video/paint/search.h"

typedef struct paint_draft {
    int latest;     /* frame */
    uint64_t chain; /* its key in the cache, which stands for all frames from the key on */
    bool is_recalled;
} paint_draft;

/* `frame` is the key's own. */
paint_draft paint_draft_start(const clip *clip, const clip_frame *frame);

/* Moves on to a frame, if it is not there yet. True if the render is a draft and the cache had that
 * frame: the search and the tracker then stand as after their steps. */
bool paint_draft_recall(paint_draft *self, paint_search *search, tracker *tracker,
                        const clip_frame *frame, const clip_frame *previous);

/* After those steps. */
void paint_draft_keep(const paint_draft *self, const paint_search *search);

#endif
