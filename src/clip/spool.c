#include "clip/spool.h"

#include <stdlib.h>

typedef struct held_blob {
    int frame;
    fsy_blob blob;
    struct held_blob *next;
} held_blob;

static void hold(gpu *gpu, clip_spool *spool, int frame, fsy_blob *blob)
{
    held_blob *held = malloc(sizeof *held);
    if (!held) {
        gpu_fail(gpu, FSY_OUT_OF_MEMORY, "out of memory for the backward walk");
        return;
    }
    *held = (held_blob){frame, *blob, spool->held};
    *blob = (fsy_blob){0};
    spool->held = held;
}

static void drop(clip_spool *spool)
{
    held_blob *held = spool->held;
    spool->held = held->next;
    free((void *)held->blob.bytes);
    free(held);
}

void clip_spool_flush(const clip *clip, clip_spool *spool)
{
    if (spool->saving.count == 0)
        return;
    int frame = spool->saving.step;
    fsy_blob blob = clip_end_saving(clip->gpu, &spool->saving);
    if (blob.bytes && clip_spools_outside(clip))
        clip_after_callback(clip, clip->video.spool(clip->video.user, frame, blob));
    else if (blob.bytes)
        hold(clip->gpu, spool, frame, &blob);
    free((void *)blob.bytes);
}

void clip_spool_put(const clip *clip, clip_spool *spool, clip_saving saving)
{
    clip_spool_flush(clip, spool);
    spool->saving = saving;
}

fsy_blob clip_spool_fetch(const clip *clip, clip_spool *spool, int frame)
{
    clip_spool_flush(clip, spool);
    while (spool->held && spool->held->frame != frame)
        drop(spool);
    fsy_blob blob = spool->held ? spool->held->blob : (fsy_blob){0};
    if (clip_spools_outside(clip) && gpu_status(clip->gpu) == FSY_OK)
        clip_after_callback(clip, clip->video.fetch(clip->video.user, frame, &blob));
    return blob;
}

void clip_spool_release(gpu *gpu, clip_spool *spool)
{
    free((void *)clip_end_saving(gpu, &spool->saving).bytes);
    while (spool->held)
        drop(spool);
}
