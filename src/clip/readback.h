/* Holds back one frame's outputs, so that they cross the bus while the next is made. */
#ifndef CLIP_READBACK_H
#define CLIP_READBACK_H

#include "clip/method.h"
#include "clip/schedule.h"

/* The result, then the passes, then the coverage. */
#define CLIP_READ_COUNT (1 + FSY_MAX_PASSES + 1)

typedef struct clip_readback {
    clip_span span; /* of the outputs that are on their way */
    float doubt;
    gpu_readback *reads[CLIP_READ_COUNT];
    fsy_image shapes[CLIP_READ_COUNT]; /* of those, without pixels */
    fsy_frame frame;                   /* the room that outputs are read into */
    fsy_image coverage;
    int repeats, direction; /* the further frames that show `frame`'s pictures */
    bool is_ready;          /* `frame` is filled, and not yet handed out */
} clip_readback;

/* First ends the read that was waiting. `passes` is the set of those asked for. */
void clip_begin_read(gpu *gpu, clip_readback *readback, clip_span span, const clip_outputs *outputs,
                     uint32_t passes);

/* False if none was waiting. */
bool clip_end_read(gpu *gpu, clip_readback *readback);

/* Gives `frame` the next number of its span. False if there is none. */
bool clip_repeat_read(clip_readback *readback);

/* As fsy_render_take(). */
fsy_image clip_readback_take(clip_readback *readback, const fsy_image *picture);
void clip_readback_release(gpu *gpu, clip_readback *readback);

#endif
