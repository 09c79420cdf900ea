/* The textures of a walk, in one list that allocates, saves, restores and frees them. Saved, they
 * are bytes that the caller keeps: a checkpoint, or a spooled frame. */
#ifndef CLIP_STATE_H
#define CLIP_STATE_H

#include "gpu/gpu.h"

#define CLIP_MAX_TEXTURES 96

typedef struct clip_texture {
    gpu_texture **texture; /* the method may put another of the same shape there */
    const char *label;
    gpu_format format;
    bool is_carried; /* from frame to frame, so a checkpoint holds it */
    /* If set, the backward walk spools the texture, and on the way forward it arrives here. */
    gpu_texture **later;
    int width, height; /* 0 for the clip's */
    /* If not 0, checkpoints of only that many of the method's revisions hold it, the newest. From
     * an older one it stays as `start` left it. */
    int revisions;
} clip_texture;

typedef struct clip_state {
    gpu *gpu;
    int width, height;
    clip_texture rows[CLIP_MAX_TEXTURES];
    int count;
} clip_state;

/* Allocates a texture, with any contents. Saved textures keep the order of these calls. */
void clip_state_add(clip_state *state, clip_texture row);

/* Sets `later` for a texture that another part added. */
void clip_state_spool(clip_state *state, gpu_texture **texture, gpu_texture **later);
bool clip_state_holds(const clip_state *state, const gpu_texture *texture);
void clip_state_release(clip_state *state);

typedef enum clip_blob_kind { CLIP_CHECKPOINT, CLIP_SPOOLED } clip_blob_kind;

/* A blob that is on its way from the device. */
typedef struct clip_saving {
    gpu_readback *reads[CLIP_MAX_TEXTURES];
    size_t sizes[CLIP_MAX_TEXTURES];
    int count;
    uint64_t job; /* a hash of all that the contents depend on */
    int step;
} clip_saving;

/* The textures may be reused at once. */
clip_saving clip_begin_saving(const clip_state *state, clip_blob_kind kind, uint64_t job, int step);

/* Waits, and returns bytes for free(); none after a failure. */
fsy_blob clip_end_saving(gpu *gpu, clip_saving *saving);

typedef struct clip_blob_facts {
    int step;
    int age; /* the index of its job */
} clip_blob_facts;

/* Latches a failure unless the blob is whole, and of one of `jobs`, a method's revisions. */
clip_blob_facts clip_check_blob(gpu *gpu, fsy_blob blob, clip_blob_kind kind, const uint64_t *jobs,
                                int job_count);

/* From a checked blob of that age. */
void clip_restore(clip_state *state, fsy_blob blob, clip_blob_kind kind, int age);

#endif
