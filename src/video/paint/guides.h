/* Lists the guides of one frame, in one order for the key and for every target. */
#ifndef VIDEO_PAINT_GUIDES_H
#define VIDEO_PAINT_GUIDES_H

#include "clip/inputs.h"

#define VIDEO_MAX_GUIDES (5 + FSY_MAX_EXTRA_GUIDES)

typedef struct video_guide {
    const char *name;
    synth_plane plane;
    float weight;
    bool follows_motion; /* so it says nothing where the frame is occluded */
} video_guide;

typedef struct video_guides {
    video_guide list[VIDEO_MAX_GUIDES];
    int count, channels;
} video_guides;

/* Leaves out those that weigh nothing. `temporal` is the previous result, or the key. */
video_guides video_list_guides(const video_clip *clip, const video_frame *frame,
                               const gpu_texture *positions, synth_plane temporal);

/* The weights and schedule for one frame of the track from that key. */
synth_settings video_plan_synthesis(const video_clip *clip, const video_guides *guides,
                                    const video_key *key, int frame);

#endif
