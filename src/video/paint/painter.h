/* All that a walk of the paint method holds. */
#ifndef VIDEO_PAINT_PAINTER_H
#define VIDEO_PAINT_PAINTER_H

#include "subject/subject.h"
#include "video/paint/blend.h"
#include "video/paint/draft.h"
#include "video/paint/feather.h"
#include "video/paint/render.h"
#include "video/paint/search.h"

typedef struct painter {
    tracker tracker;
    subject subject;   /* has no textures if there is a mask */
    gpu_texture *mask; /* at the nodes: the user's, or an empty one if it has no weight */
    gpu_texture *mask_confidence;
    bool is_cut_out; /* the key's alpha is the subject's matte */
    paint_survey survey;
    paint_search search;
    paint_feather feather;
    paint_render render;
    paint_blend blend;
    paint_draft draft;
    gpu_texture *later_nnf, *later_tracked; /* only for the passes that need them */
} painter;

#endif
