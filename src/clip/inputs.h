/* Pulls a clip's inputs through the caller's callbacks, checks them and puts them on the device.
 * Like the passes, these latch a failure and hand out placeholders after one. */
#ifndef CLIP_INPUTS_H
#define CLIP_INPUTS_H

#include "flow/flow.h"

/* The caller's structs, checked. */
typedef struct clip {
    gpu *gpu;
    fsy_video video;
    fsy_video_params params;
    fsy_clip plan;
    /* From clip_set_method(). */
    fsy_method_facts facts;
    transfer_curve (*frame_curve)(fsy_light light);
    bool composites; /* the method heeds the settings of layers */
} clip;

/* Of the clip's size, with its channels in the first components and alpha not multiplied in. */
typedef struct clip_picture {
    gpu_texture *texture;
    int channels;
    fsy_depth depth;
} clip_picture;

typedef struct clip_key {
    int number;
    clip_picture picture;
    uint64_t hash; /* of the pixels, to tie checkpoints to them */
} clip_key;

typedef struct clip_frame {
    int number;
    gpu_texture *colour; /* RGB over black */
    fsy_depth depth;
    bool has_alpha;       /* as it was lent */
    flow_pyramid pyramid; /* clip_find_motion() finishes it, if it needs to */
    uint64_t hash;        /* of what the pyramid shows, if there is a motion cache */
    gpu_texture *mask;    /* GPU_R8, or NULL */
    gpu_texture *holdout; /* GPU_R8: how far the front covers each pixel, or NULL */
    clip_picture extras[FSY_MAX_EXTRA_GUIDES];
    /* From a method's own `read`. */
    clip_picture edited; /* the picture that it changes */
    int colour_channels; /* if `colour` is as it was lent */
} clip_frame;

/* A texture of the clip's size. */
gpu_texture *clip_acquire(const clip *clip, const char *label, gpu_format format);

/* Follows every callback: takes our context back, and latches FSY_CANCELLED unless `go_on`. */
bool clip_after_callback(const clip *clip, bool go_on);

/* Needs no device, and latches nothing. */
fsy_status clip_check_input(const clip *clip, const fsy_request *request, const fsy_image *image);

/* Reads and checks an input, which stays valid until the next callback. False after a failure, and
 * for a flow that the caller does not have. */
bool clip_borrow(const clip *clip, fsy_request request, fsy_image *image);

/* The curve that an input of floats goes on as it is read. */
transfer_curve clip_curve(const clip *clip, const fsy_request *request);

/* `step` is the way that the walk is moving: 1 or -1. */
clip_key clip_read_key(const clip *clip, int number, int step);
clip_picture clip_read_picture(const clip *clip, fsy_request request, const char *label);
clip_picture clip_read_on_curve(const clip *clip, fsy_request request, const char *label,
                                transfer_curve curve);
clip_picture clip_read_given_frame(const clip *clip, int number, int step); /* on no curve */
gpu_texture *clip_read_mask(const clip *clip, int number, int step);        /* of one channel */
gpu_texture *clip_read_mask_bytes(const clip *clip, int number, int step);  /* as GPU_R8 */
gpu_texture *clip_alpha_of(const clip *clip, clip_picture picture,
                           const char *label); /* likewise */
clip_frame clip_read_frame(const clip *clip, int number, int step);
/* The same for a method that needs neither the pyramid nor the flow finer than a level. */
clip_frame clip_read_coarse_frame(const clip *clip, int number, int step, int level);
/* Replaces a frame's pyramid with one of `picture`. */
void clip_build_pyramid(const clip *clip, const gpu_texture *picture, int level, clip_frame *frame);
void clip_frame_release(gpu *gpu, clip_frame *frame);

#endif
