/* Decides which point of the key each node shows: the tracked one where that may stand, the last
 * frame's where that still fits, and else what the search finds. */
#ifndef VIDEO_PAINT_SEARCH_H
#define VIDEO_PAINT_SEARCH_H

#include "video/paint/layer.h"
#include "video/paint/match.h"
#include "video/paint/plate.h"

/* The user's mask; the key's alpha, which we followed; or a subject that we found, which the key
 * may draw a line around. */
typedef enum paint_matte_kind {
    PAINT_MATTE_GIVEN,
    PAINT_MATTE_OF_LAYER,
    PAINT_MATTE_OUTLINED,
    PAINT_MATTE_FOUND
} paint_matte_kind;

typedef struct paint_matte {
    paint_matte_kind kind;
    const gpu_texture *cover;      /* of the nodes' size */
    const gpu_texture *confidence; /* of its outline, at any size */
} paint_matte;

/* All at the tracker's nodes. */
typedef struct paint_search {
    const tracker *tracker;
    paint_source source;
    gpu_texture *key_silhouette, *rim; /* the key's signed distance, and the subject's paint */
    paint_plate plate;
    paint_front front;
    gpu_texture *seam_shift; /* where seams lie, to a fraction of a node */
    /* The first goes on to the next frame. The second is rendered, and differs only in the band.
     * shaders/paint/nnf.glsl lists their channels. */
    gpu_texture *carried_nnf, *nnf;
} paint_search;

/* `frame` is the key's own. The walk's state owns the textures, but for the source's. */
void paint_search_start(paint_search *self, clip_walk *walk, const tracker *tracker,
                        const clip_frame *frame, const gpu_texture *key_matte, paint_medium medium);

/* For the passes that include shaders/paint/piece.glsl. */
const char *paint_seam_defines(const tracker *tracker);

/* After the tracker's step. Returns the frame's guides, for the caller to release. */
paint_guides paint_search_step(paint_search *self, const clip_frame *frame, paint_matte matte);

#endif
