/* Holds back one frame's outputs, so that they cross the bus while the next is made. */
#ifndef CLIP_READBACK_H
#define CLIP_READBACK_H

#include "clip/method.h"

/* The result, then the passes, then the coverage. */
#define CLIP_READ_COUNT (1 + FSY_MAX_PASSES + 1)

typedef struct clip_readback {
    int number;
    float doubt;
    gpu_readback *reads[CLIP_READ_COUNT];
    fsy_image shapes[CLIP_READ_COUNT]; /* of those, without pixels */
    fsy_frame frame;                   /* the room that outputs are read into */
    fsy_image coverage;
    bool is_ready; /* `frame` is filled, and not yet handed out */
} clip_readback;

/* First ends the read that was waiting. `passes` is the set of those asked for. */
void clip_begin_read(gpu *gpu, clip_readback *readback, int number, const clip_outputs *outputs,
                     uint32_t passes);

/* False if none was waiting. */
bool clip_end_read(gpu *gpu, clip_readback *readback);

/* As fsy_render_take(). */
fsy_image clip_readback_take(clip_readback *readback, const fsy_image *picture);
void clip_readback_release(gpu *gpu, clip_readback *readback);

#endif
