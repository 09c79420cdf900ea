/* Textures as bytes that the caller keeps: spooled frames and checkpoints. */
#ifndef CLIP_STATE_H
#define CLIP_STATE_H

#include "fragsynth/video.h"
#include "gpu/gpu.h"

#define PARCEL_MAX_TEXTURES 4

/* Ends at the first NULL. */
typedef struct parcel_contents {
    gpu_texture *textures[PARCEL_MAX_TEXTURES];
} parcel_contents;

/* A parcel that is on its way from the device. */
typedef struct parcel {
    gpu_readback *reads[PARCEL_MAX_TEXTURES];
    size_t sizes[PARCEL_MAX_TEXTURES];
    uint64_t job; /* a hash of all that the contents depend on */
    int step;
} parcel;

/* The textures may be reused at once. */
parcel parcel_begin(gpu *gpu, uint64_t job, int step, parcel_contents contents);

/* Waits, and returns the bytes for free(); NULL after a failure. */
void *parcel_end(gpu *gpu, parcel *pending, size_t *size);

/* The step of a whole, undamaged parcel of this job. Otherwise -1, and a failure that begins with
 * `name`. */
int parcel_check(gpu *gpu, fsy_blob blob, uint64_t job, const char *name);

/* Fills textures like those that a checked parcel was made from. */
void parcel_unpack(gpu *gpu, fsy_blob blob, parcel_contents contents);

#endif
