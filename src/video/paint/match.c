#include "video/paint/match.h"

#include "base/hash.h"

#include <math.h>

enum {
    LEAST_COARSE_PATCHES = 12, /* across the shorter side of the coarsest level */
    PLANNED_LEVELS = 2,        /* the last stands for all coarser ones */
};

/* For each point of a patch, in weighted squared grey levels. */
#define USUAL_ENERGY 1200.0f
#define COHERENCE 1200.0f

/* Of the weights that the user gives, for the way that the detail layer is stored. */
#define STYLE_SCALE 2.0f
#define UNIFORMITY_SCALE 0.5f

/* Factors for hatching, whose lines must join, and must not copy the bends of the frame before. */
#define HATCHED_STYLE 3.0f
#define HATCHED_TEMPORAL 0.2f
#define HATCHED_COHERENCE 2.0f

/* Up to this the colours tell the paint well enough for a patch that is a node smaller each way,
 * which follows them more closely. */
#define SMALL_PATCH_AMBIGUITY 2.0f

/* Block rounds by level; then the finest level's pixel rounds, where a node is a pixel. */
typedef struct effort {
    int blocks[PLANNED_LEVELS], pixels;
} effort;

static const effort EFFORTS[] = {
    [FSY_PRESET_DEFAULT] = {{12, 6}, 3},
    [FSY_PRESET_FAST] = {{4, 4}, 1},
    [FSY_PRESET_BEST] = {{24, 16}, 6},
};

static float if_hatched(const paint_source *source, float factor)
{
    return source->medium.is_hatched ? factor : 1;
}

static void check_extras(const paint_source *source, const paint_guides *guides, int frame)
{
    for (int i = 0; i < source->tracker->clip->video.guide_count; i++) {
        int channels = guides->pictures[GUIDE_EXTRA + i].channels;
        int at_key = source->guides.pictures[GUIDE_EXTRA + i].channels;
        if (channels != at_key)
            gpu_fail(source->tracker->gpu, FSY_BAD_ARGUMENT,
                     "guide %d has %d channels at frame %d, but %d at frame %d", i, channels, frame,
                     at_key, source->key->number);
    }
}

int paint_patch_radius(const paint_source *source)
{
    const tracker *tracker = source->tracker;
    int radius = tracker->clip->params.patch_size / 2, finer = tracker_extra_levels(tracker->clip);
    if (source->ambiguity <= SMALL_PATCH_AMBIGUITY && tracker->level + finer > 0)
        radius = max_int(radius - 1, 1);
    /* A preset that changes the nodes' spacing keeps about the patch's size in pixels. */
    radius = finer < 0 ? max_int(radius / 2, 1) : radius << finer;
    int room = min_int(tracker->width, tracker->height) - 1;
    return min_int(radius, min_int(room, FSY_MAX_PATCH_SIZE / source->subdivision) / 2);
}

static synth_level_plan plan_level(const paint_source *source, int level, float patch_area)
{
    const fsy_video_params *params = &source->tracker->clip->params;
    const effort *effort = &EFFORTS[params->is_draft ? FSY_PRESET_FAST : params->preset];
    return (synth_level_plan){
        .block_rounds = effort->blocks[min_int(level, PLANNED_LEVELS - 1)],
        .pixel_rounds = level == 0 && source->subdivision == 1 ? effort->pixels : 0,
        .searches = 1,
        .only_mends = true,
        /* A seam takes up half the share of a patch at each coarser level. */
        .coherence = ldexpf(COHERENCE * if_hatched(source, HATCHED_COHERENCE) * patch_area,
                            max_int(tracker_extra_levels(source->tracker->clip), 0) - level),
    };
}

static synth_settings plan_search(const paint_source *source, int frame)
{
    const fsy_video_params *params = &source->tracker->clip->params;
    const uint32_t seeds[] = {params->seed, (uint32_t)source->key->number, (uint32_t)frame};
    int patch_size = 2 * source->subdivision * paint_patch_radius(source) + 1;
    float area = (float)(patch_size * patch_size);
    synth_settings settings = {
        .uniformity = UNIFORMITY_SCALE * params->uniformity,
        .usual_energy = USUAL_ENERGY * source->fidelity * area,
        .patch_size = patch_size,
        .field_only = true,
        .seed = (uint32_t)hash_bytes(HASH_START, seeds, sizeof seeds),
    };
    int side = min_int(source->detail_layer->width, source->detail_layer->height);
    do {
        settings.levels[settings.level_count] = plan_level(source, settings.level_count, area);
    } while (side >> ++settings.level_count >= LEAST_COARSE_PATCHES * patch_size);
    return settings;
}

/* The less the colours tell of the paint, the more it matters where in the key it was painted. */
static float weight_of(const paint_source *source, const paint_weight *row)
{
    float scale = row->scale;
    if (row->guide == GUIDE_POSITION)
        scale *= source->ambiguity;
    else if (row->guide == GUIDE_TEMPORAL)
        scale = scale * if_hatched(source, HATCHED_TEMPORAL) / source->fidelity;
    else if (row->guide != GUIDE_MASK)
        scale *= source->fidelity;
    return scale * paint_weight_of(&source->tracker->clip->params, row);
}

gpu_texture *paint_match(const paint_source *source, const paint_guides *guides, int frame,
                         const gpu_texture *start_field, const gpu_texture *open_levels)
{
    const clip *clip = source->tracker->clip;
    check_extras(source, guides, frame);
    synth_settings settings = plan_search(source, frame);
    synth_target target = {source->detail_layer->width, source->detail_layer->height,
                           .start_field = start_field, .open_levels = open_levels,
                           .is_in_blocks = source->subdivision > 1};
    synth_spread_weight(settings.style_weights,
                        STYLE_SCALE * if_hatched(source, HATCHED_STYLE) * clip->params.style_weight,
                        NULL, source->key->picture.channels);
    const paint_weight *rows[GUIDE_COUNT];
    float *weights = settings.guide_weights;
    for (int i = 0, count = paint_order_guides(clip, guides, rows); i < count; i++) {
        const clip_picture *picture = &guides->pictures[rows[i]->guide];
        target.guides[i] = picture->texture;
        if (guides->modulation[rows[i]->guide])
            target.modulation[i] = (synth_plane){guides->modulation[rows[i]->guide], 1};
        weights = synth_spread_weight(weights, weight_of(source, rows[i]), NULL, picture->channels);
        gpu_show_final(clip->gpu, (gpu_view){rows[i]->view, picture->texture, GPU_VIEW_COLOUR,
                                             picture->channels});
    }
    synth_result result;
    synth_run(clip->gpu, source->packed, &target, &settings, &result);
    gpu_texture *field = result.field;
    result.field = NULL;
    synth_result_release(clip->gpu, &result);
    return field;
}
