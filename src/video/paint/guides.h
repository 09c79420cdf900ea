/* The guides of one frame, in one order for the key and for every target. */
#ifndef VIDEO_PAINT_GUIDES_H
#define VIDEO_PAINT_GUIDES_H

#include "track/tracker.h"

/* In the order that they are packed. */
typedef enum paint_guide_id {
    GUIDE_COLOUR,
    GUIDE_EDGE,
    GUIDE_POSITION,
    GUIDE_TEMPORAL,
    GUIDE_EXTRA,
    GUIDE_MASK = GUIDE_EXTRA + FSY_MAX_EXTRA_GUIDES, /* the silhouette */
    GUIDE_COUNT,
} paint_guide_id;

typedef struct paint_weight {
    size_t offset; /* in fsy_video_params */
    paint_guide_id guide;
    const char *view;
    float scale; /* of the weight, for the way that this guide is stored */
} paint_weight;

float paint_weight_of(const fsy_video_params *params, const paint_weight *row);

/* The shares of a key that are a grade of its frame, soft paint and flat colour. */
typedef struct paint_medium {
    float graded, soft, flat;
    bool is_hatched; /* most of it is fine, bold marks */
} paint_medium;

/* Of the nodes' size. A guide that is not in use has no texture. */
typedef struct paint_guides {
    clip_picture pictures[GUIDE_COUNT];
    gpu_texture *signature;               /* the user's guides, folded into four channels */
    gpu_texture *modulation[GUIDE_COUNT]; /* optional */
} paint_guides;

/* The nodes in a length that is the same share of any frame: 1 at 100,000 nodes. Painters choose
 * their brushes by the picture, and not by its pixels. */
double paint_unit(const tracker *tracker);

/* The guides that come from the footage and the user, after the tracker's step. */
paint_guides paint_describe_frame(const tracker *tracker, const clip_frame *frame,
                                  paint_medium medium);
void paint_guides_release(gpu *gpu, paint_guides *guides);

/* The guides that weigh something, in the order that they are packed. Returns how many. */
int paint_order_guides(const clip *clip, const paint_guides *guides,
                       const paint_weight *rows[GUIDE_COUNT]);

#endif
