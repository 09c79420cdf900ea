#include "video/paint/draft.h"

#include "clip/cache.h"
#include "filter/filter.h"

/* Motion caches hash it. Change it whenever an entry means something else. */
#define REVISION "draft 1"

#define OFFSET_STEP (1.0f / 32) /* of a node */
#define SHARE_STEP (1.0f / 4)
#define DROPPED 0x1p20f

enum { NNF, SEAM_SHIFT, OFFSETS, GAIN, ROW_COUNT };

static clip_entry entry_of(const paint_draft *self, gpu_texture **const textures[ROW_COUNT])
{
    return (clip_entry){self->chain,
                        {{textures[NNF], {OFFSET_STEP, OFFSET_STEP, DROPPED, 1}},
                         {textures[SEAM_SHIFT], {OFFSET_STEP, OFFSET_STEP, DROPPED, DROPPED}},
                         {textures[OFFSETS], {OFFSET_STEP, OFFSET_STEP, SHARE_STEP, DROPPED}},
                         {textures[GAIN]}}};
}

paint_draft paint_draft_start(const clip *clip, const clip_frame *frame)
{
    return (paint_draft){frame->number, clip->video.has_flow ? 0 : frame->hash};
}

bool paint_draft_recall(paint_draft *self, paint_search *search, tracker *tracker,
                        const clip_frame *frame, const clip_frame *previous)
{
    const clip *clip = tracker->clip;
    if (self->latest == frame->number)
        return self->is_recalled;
    /* A walk that resumes has not seen the frames that its state comes from. */
    uint64_t chain = self->latest == previous->number ? self->chain : 0;
    *self = (paint_draft){frame->number, clip_cache_key(clip, REVISION, chain, frame->hash)};
    clip_entry entry = entry_of(self, (gpu_texture * *[]){&search->nnf, &search->seam_shift,
                                                          &tracker->offsets, &tracker->gain});
    self->is_recalled = clip->params.is_draft && clip_cache_fetch(clip, &entry);
    /* The cache may end here, and the search then goes on from this frame. */
    if (self->is_recalled)
        filter_copy(tracker->gpu, search->nnf, search->carried_nnf);
    return self->is_recalled;
}

/* From copies, since storing rounds them. */
void paint_draft_keep(const paint_draft *self, const paint_search *search)
{
    const tracker *tracker = search->tracker;
    if (!self->chain || tracker->clip->params.is_draft)
        return;
    const gpu_texture *originals[] = {search->nnf, search->seam_shift, tracker->offsets,
                                      tracker->gain};
    gpu_texture *copies[ROW_COUNT], **rows[ROW_COUNT];
    for (int i = 0; i < ROW_COUNT; i++) {
        const gpu_texture *like = originals[i];
        copies[i] = gpu_acquire_like(tracker->gpu, "draft", like, like->format);
        filter_copy(tracker->gpu, like, copies[i]);
        rows[i] = &copies[i];
    }
    clip_entry entry = entry_of(self, rows);
    clip_cache_store(tracker->clip, &entry);
    for (int i = 0; i < ROW_COUNT; i++)
        gpu_release(tracker->gpu, &copies[i]);
}
