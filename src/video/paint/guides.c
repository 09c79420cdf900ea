#include "video/paint/guides.h"

#include "base/text.h"

enum { EDGE_BLUR_LEVEL = 3 }; /* of the flow's pyramid: about a Gaussian of 5 pixels */

#define AT(field) offsetof(fsy_video_params, field)

/* clang-format off */
static const paint_weight WEIGHTS[] = {
    {{"style", "How well neighbouring strokes must join", AT(style_weight)}, 1, GUIDE_NONE},
    {{"colour", "How closely to follow the footage's colours", AT(colour_weight)},
     12, GUIDE_COLOUR, "guide colour"},
    {{"position", "How firmly strokes stay where they were painted", AT(position_weight)},
     2, GUIDE_POSITION, "guide position", .follows_motion = true},
    {{"edge", "How closely to follow the footage's edges", AT(edge_weight)},
     0.5f, GUIDE_EDGE, "guide edge"},
    {{"temporal", "How much a frame must resemble the one before", AT(temporal_weight)},
     0.5f, GUIDE_TEMPORAL, "guide temporal", .follows_motion = true},
    {{"mask", "How strictly to follow the masks", AT(mask_weight)}, 12, GUIDE_MASK, "guide mask"},
    {{"guide 0", NULL, AT(guide_weights[0])}, 4, GUIDE_EXTRA + 0, "guide extra 1"},
    {{"guide 1", NULL, AT(guide_weights[1])}, 4, GUIDE_EXTRA + 1, "guide extra 2"},
    {{"guide 2", NULL, AT(guide_weights[2])}, 4, GUIDE_EXTRA + 2, "guide extra 3"},
    {{"guide 3", NULL, AT(guide_weights[3])}, 4, GUIDE_EXTRA + 3, "guide extra 4"},
};
/* clang-format on */

const paint_weight *paint_weight_row(int index)
{
    return index >= 0 && index < COUNT_OF(WEIGHTS) ? &WEIGHTS[index] : NULL;
}

float paint_weight_of(const fsy_video_params *params, const paint_weight *row)
{
    return *(const float *)((const char *)params + row->facts.offset);
}

paint_guides paint_list_guides(const clip *clip, const clip_frame *frame,
                               synth_plane planes[GUIDE_COUNT])
{
    planes[GUIDE_COLOUR] = (synth_plane){frame->colour, 3, frame->depth};
    planes[GUIDE_MASK] = (synth_plane){frame->mask, 1, FSY_U8};
    for (int i = 0; i < FSY_MAX_EXTRA_GUIDES; i++) {
        const clip_picture *extra = &frame->extras[i];
        planes[GUIDE_EXTRA + i] = (synth_plane){extra->texture, extra->channels, extra->depth};
    }
    paint_guides guides = {0};
    for (paint_guide_id id = 0; id < GUIDE_COUNT; id++) {
        const paint_weight *row = WEIGHTS;
        while (row->guide != id)
            row++;
        /* The colour stays even without weight, since synthesis needs one guide. */
        if (planes[id].texture && (id == GUIDE_COLOUR || paint_weight_of(&clip->params, row) > 0)) {
            guides.rows[guides.count] = row;
            guides.planes[guides.count++] = planes[id];
            guides.channels += planes[id].channels;
        }
    }
    return guides;
}

gpu_texture *paint_edge_guide(const clip *clip, const clip_frame *frame)
{
    const flow_pyramid *pyramid = &frame->pyramid;
    int level = min_int(EDGE_BLUR_LEVEL, pyramid->level_count - 1);
    gpu_texture *edges = clip_acquire(clip, "edge guide", GPU_R8);
    gpu_run(clip->gpu, &(gpu_pass){.shader = "paint/edges",
                                   .inputs = {{"grey", pyramid->levels[0].grey},
                                              {"blurred", pyramid->levels[level].grey, GPU_LINEAR}},
                                   .uniforms = {{"scale", {1 << level}}},
                                   .target = edges});
    return edges;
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

synth_settings paint_plan_synthesis(const clip *clip, const paint_guides *guides,
                                    const clip_key *key, int frame)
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
    for (int channel = 0; channel < key->picture.channels; channel++)
        settings.style_weights[channel] = params->style_weight / (float)key->picture.channels;
    float *weight = settings.guide_weights;
    for (int i = 0; i < guides->count; i++)
        for (int channel = 0; channel < guides->planes[i].channels; channel++)
            *weight++ =
                paint_weight_of(params, guides->rows[i]) / (float)guides->planes[i].channels;
    return settings;
}
