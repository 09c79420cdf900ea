#include "video/paint/recall.h"

#include "base/text.h"
#include "filter/filter.h"

/* Motion caches hash it. Change it whenever the results of a step change, in src/synth too. */
#define REVISION "search 1"

/* These as in shaders/paint/knit.glsl. */
#define OFFSET_STEP (1.0f / 256)
#define ANCHOR_STEP (1.0f / 16)
#define FADE_STEP (1.0f / 64)
#define SEAM_STEP 0.25f

bool paint_search_sees_paint(const clip *clip, const clip_key *key)
{
    return clip->params.preset == FSY_PRESET_BEST ||
           clip->params.style_weight > PAINT_STYLE_WEIGHT || clip->video.guide_count > 0 ||
           clip->video.has_masks || filter_alpha_of(key->picture.channels) != FILTER_NO_ALPHA;
}

static uint64_t hash_frame(const paint_search *search, const clip_frame *frame)
{
    const uint64_t facts[] = {search->tracker->chain, paint_seed(&search->source, frame->number)};
    return facts[0] ? hash_words(HASH_START, facts, sizeof facts) : 0;
}

uint64_t paint_start_chain(const paint_search *search, const clip_frame *frame)
{
    const fsy_video_params *params = &search->clip->params;
    if (paint_search_sees_paint(search->clip, search->source.key))
        return 0;
    const double facts[] = {params->uniformity, params->patch_size};
    uint64_t settings = hash_bytes(HASH_START, facts, sizeof facts);
    const paint_weight *row;
    for (int i = 0; (row = paint_weight_row(i)); i++)
        settings = hash_bytes(settings, &(float){paint_weight_of(params, row)}, sizeof(float));
    return clip_cache_key(search->clip, REVISION, settings, hash_frame(search, frame));
}

clip_entry paint_next_entry(paint_search *search, const clip_frame *frame)
{
    if (search->chain)
        search->chain =
            clip_cache_key(search->clip, REVISION, search->chain, hash_frame(search, frame));
    return (clip_entry){
        search->chain,
        {{&search->shown, {OFFSET_STEP, OFFSET_STEP, FADE_STEP, SEAM_STEP}, .is_rounded = true},
         {&search->anchors, {ANCHOR_STEP, ANCHOR_STEP, 1, 1}, .is_rounded = true}}};
}
