/* Carries one key's paint from frame to frame. */
#ifndef VIDEO_PAINT_PAINT_H
#define VIDEO_PAINT_PAINT_H

#include "clip/inputs.h"

typedef struct video_track {
    const video_key *key;       /* borrowed */
    gpu_texture *paint;         /* the key with its alpha multiplied in, which is what is matched */
    gpu_texture *colour, *grey; /* the key's own frame */
    synth_source *source;
    int extra_channels[FSY_MAX_EXTRA_GUIDES];

    /* These three are all that one frame hands to the next. */
    gpu_texture *places;    /* RG32F: the point of the key that each pixel shows, in pixels */
    gpu_texture *positions; /* RG32F: the position guide */
    gpu_texture *image;     /* the result, in the key's format */

    gpu_texture *error; /* R8: the logarithm of each match's error; see error.glsl */
} video_track;

/* `frame` is the key's own. */
video_track video_track_start(const video_clip *clip, const video_key *key,
                              const video_frame *frame);
void video_track_step(const video_clip *clip, video_track *track, const video_frame *frame,
                      const video_motion *motion);
void video_track_release(gpu *gpu, video_track *track);

#endif
