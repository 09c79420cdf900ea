/* Pulls a clip's inputs through the caller's callbacks, checks them and puts them on the device.
 * Like the passes, these latch a failure and hand out placeholders after one. */
#ifndef CLIP_INPUTS_H
#define CLIP_INPUTS_H

#include "flow/flow.h"
#include "fragsynth/video.h"
#include "synth/synth.h"

typedef struct video_clip {
    gpu *gpu;
    fsy_video video;
    fsy_video_params params;
} video_clip;

typedef struct video_key {
    int number;
    gpu_texture *image;
    int channels;
    fsy_depth depth;
    uint64_t hash; /* of the pixels, to tie checkpoints to them */
} video_key;

/* A frame with all the guides that depend on it alone. */
typedef struct video_frame {
    int number;
    flow_pyramid pyramid;
    gpu_texture *colour, *edges, *mask, *extras[FSY_MAX_EXTRA_GUIDES];
    fsy_depth colour_depth, extra_depths[FSY_MAX_EXTRA_GUIDES];
    int extra_channels[FSY_MAX_EXTRA_GUIDES];
} video_frame;

/* From a frame back to the one that was rendered before it. */
typedef struct video_motion {
    gpu_texture *flow, *occlusion;
} video_motion;

/* A texture of the clip's size. */
gpu_texture *video_acquire(const video_clip *clip, const char *label, gpu_format format);

/* Follows every callback: takes our context back, and latches FSY_CANCELLED unless `go_on`. */
bool video_obey(const video_clip *clip, bool go_on);

/* `step` is the way that the run is moving: 1 or -1. */
video_key video_read_key(const video_clip *clip, int number, int step);
video_frame video_read_frame(const video_clip *clip, int number, int step);
video_motion video_find_motion(const video_clip *clip, const video_frame *frame,
                               const video_frame *previous);

void video_frame_release(gpu *gpu, video_frame *frame);
void video_motion_release(gpu *gpu, video_motion *motion);

/* The component of a picture with that many channels that holds alpha, or FILTER_NO_ALPHA. */
int video_alpha_of(int channels);

#endif
