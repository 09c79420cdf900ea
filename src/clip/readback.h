/* Holds back one frame's outputs, so that they cross the bus while the next is made. */
#ifndef CLIP_READBACK_H
#define CLIP_READBACK_H

#include "clip/method.h"

typedef struct clip_readback {
    int number;
    float doubt;
    gpu_readback *read;
    fsy_frame frame; /* the room that outputs are read into */
    bool is_ready;   /* `frame` is filled, and not yet handed out */
} clip_readback;

/* First ends the read that was waiting. */
void clip_begin_read(gpu *gpu, clip_readback *readback, int number, const clip_outputs *outputs);

/* False if none was waiting. */
bool clip_end_read(gpu *gpu, clip_readback *readback);
void clip_readback_release(gpu *gpu, clip_readback *readback);

#endif
