/* Holds back one result or spooled frame, so that it crosses the bus while the next is made. */
#ifndef CLIP_READBACK_H
#define CLIP_READBACK_H

#include "clip/inputs.h"
#include "clip/state.h"

typedef struct video_outbox {
    int frame;
    gpu_readback *result;
    parcel spooled;
    fsy_image image; /* the room that results are read into */
} video_outbox;

/* Each of these first hands over what was waiting. A result has the shape of `key`. */
void video_post_result(const video_clip *clip, video_outbox *outbox, int frame,
                       const gpu_texture *result, const video_key *key);
void video_post_spooled(const video_clip *clip, video_outbox *outbox, int frame, parcel spooled);
void video_flush(const video_clip *clip, video_outbox *outbox);
void video_close_outbox(const video_clip *clip, video_outbox *outbox);

#endif
