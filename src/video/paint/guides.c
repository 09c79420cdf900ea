#include "video/paint/guides.h"

#include "base/text.h"

static void add(video_guides *guides, video_guide guide)
{
    guides->list[guides->count++] = guide;
    guides->channels += guide.plane.channels;
}

static void add_weighty(video_guides *guides, video_guide guide)
{
    if (guide.weight > 0)
        add(guides, guide);
}

video_guides video_list_guides(const video_clip *clip, const video_frame *frame,
                               const gpu_texture *positions, synth_plane temporal)
{
    static const char *const EXTRA_NAMES[FSY_MAX_EXTRA_GUIDES] = {"guide extra 1", "guide extra 2",
                                                                  "guide extra 3", "guide extra 4"};
    const fsy_video_params *params = &clip->params;
    video_guides guides = {0};
    /* Even without weight, since synthesis needs one guide. */
    add(&guides, (video_guide){"guide colour",
                               {frame->colour, 3, frame->colour_depth},
                               params->colour_weight});
    add_weighty(&guides,
                (video_guide){"guide edge", {frame->edges, 1, FSY_U8}, params->edge_weight});
    add_weighty(
        &guides,
        (video_guide){"guide position", {positions, 2, FSY_U16}, params->position_weight, true});
    add_weighty(&guides, (video_guide){"guide temporal", temporal, params->temporal_weight, true});
    if (clip->video.has_masks)
        add_weighty(&guides,
                    (video_guide){"guide mask", {frame->mask, 1, FSY_U8}, params->mask_weight});
    for (int i = 0; i < clip->video.guide_count; i++) {
        synth_plane plane = {frame->extras[i], frame->extra_channels[i], frame->extra_depths[i]};
        add_weighty(&guides, (video_guide){EXTRA_NAMES[i], plane, params->guide_weights[i]});
    }
    return guides;
}

/* The last frame's field is nearly the answer, and a coarser level would forget its detail and
 * flicker. Block rounds let matches travel far enough at the full size. */
static synth_level_plan plan_level(fsy_preset preset)
{
    if (preset == FSY_PRESET_FAST)
        return (synth_level_plan){.block_rounds = 2, .pixel_rounds = 1, .searches = 1};
    if (preset == FSY_PRESET_BEST)
        return (synth_level_plan){.block_rounds = 4, .pixel_rounds = 2, .searches = 3};
    return (synth_level_plan){.block_rounds = 2, .pixel_rounds = 1, .searches = 2};
}

synth_settings video_plan_synthesis(const video_clip *clip, const video_guides *guides,
                                    const video_key *key, int frame)
{
    const fsy_video_params *params = &clip->params;
    const uint32_t seeds[] = {params->seed, (uint32_t)key->number, (uint32_t)frame};
    synth_settings settings = {
        .uniformity = params->uniformity,
        .patch_size = params->patch_size,
        .level_count = 1,
        .field_only = true,
        .levels = {plan_level(params->preset)},
        .seed = (uint32_t)hash_bytes(HASH_START, seeds, sizeof seeds),
    };
    for (int channel = 0; channel < key->channels; channel++)
        settings.style_weights[channel] = params->style_weight / (float)key->channels;
    float *weight = settings.guide_weights;
    for (const video_guide *guide = guides->list; guide < guides->list + guides->count; guide++)
        for (int channel = 0; channel < guide->plane.channels; channel++)
            *weight++ = guide->weight / (float)guide->plane.channels;
    return settings;
}
