/* The guides of one frame, in one order for the key and for every target. */
#ifndef VIDEO_PAINT_GUIDES_H
#define VIDEO_PAINT_GUIDES_H

#include "clip/inputs.h"
#include "synth/synth.h"

/* In the order that they are packed. */
typedef enum paint_guide_id {
    GUIDE_COLOUR,
    GUIDE_EDGE,
    GUIDE_POSITION,
    GUIDE_TEMPORAL,
    GUIDE_MASK,
    GUIDE_EXTRA,
    GUIDE_COUNT = GUIDE_EXTRA + FSY_MAX_EXTRA_GUIDES,
    GUIDE_NONE = GUIDE_COUNT,
} paint_guide_id;

typedef struct paint_weight {
    fsy_weight facts; /* with no effect for an extra guide */
    float usual;
    paint_guide_id guide;
    const char *view;
    bool follows_motion; /* so it says nothing where the frame is occluded */
} paint_weight;

/* NULL past the last. */
const paint_weight *paint_weight_row(int index);
float paint_weight_of(const fsy_video_params *params, const paint_weight *row);

typedef struct paint_guides {
    const paint_weight *rows[GUIDE_COUNT];
    synth_plane planes[GUIDE_COUNT];
    int count, channels;
} paint_guides;

/* `planes` has those that the frame does not hold. Leaves out the ones that weigh nothing. */
paint_guides paint_list_guides(const clip *clip, const clip_frame *frame,
                               synth_plane planes[GUIDE_COUNT]);

/* A new texture. */
gpu_texture *paint_edge_guide(const clip *clip, const clip_frame *frame);

/* The weights and schedule for one frame of the walk from that key. */
synth_settings paint_plan_synthesis(const clip *clip, const paint_guides *guides,
                                    const clip_key *key, int frame);

#endif
