/* Keeps the search's results in the motion cache, where they do not depend on the paint. */
#ifndef VIDEO_PAINT_RECALL_H
#define VIDEO_PAINT_RECALL_H

#include "clip/cache.h"
#include "video/paint/search_state.h"

/* Whether the search joins the paint's own strokes, and not those of the key's frame. */
bool paint_search_sees_paint(const clip *clip, const clip_key *key);

/* The key in the cache that the walk's entries go on from, at its key's frame; 0 for none. */
uint64_t paint_start_chain(const paint_search *search, const clip_frame *frame);

/* Moves the chain on to `frame`, and returns all that a step of the search leaves. */
clip_entry paint_next_entry(paint_search *search, const clip_frame *frame);

#endif
