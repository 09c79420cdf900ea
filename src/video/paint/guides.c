#include "video/paint/guides.h"

#include "video/paint/signature.h"

#include <math.h>

/* Between the taps of the colour guide. Flat shapes have no fine detail, and would only boil with
 * it. */
#define BLUR_UNITS 1.1
#define FLAT_BLUR_UNITS 1.6

#define UNIT_NODES 1e5
#define LEAST_UNIT 0.6

#define AT(field) offsetof(fsy_video_params, field)

static const paint_weight WEIGHTS[] = {
    {AT(colour_weight), GUIDE_COLOUR, "guide colour", 3},
    {AT(position_weight), GUIDE_POSITION, "guide position", 0.35f},
    {AT(edge_weight), GUIDE_EDGE, "guide edge", 0.5f},
    {AT(temporal_weight), GUIDE_TEMPORAL, "guide temporal", 3},
    {AT(mask_weight), GUIDE_MASK, "guide mask", 1},
    {AT(guide_weights[0]), GUIDE_EXTRA + 0, "guide extra 1", 3},
    {AT(guide_weights[1]), GUIDE_EXTRA + 1, "guide extra 2", 3},
    {AT(guide_weights[2]), GUIDE_EXTRA + 2, "guide extra 3", 3},
    {AT(guide_weights[3]), GUIDE_EXTRA + 3, "guide extra 4", 3},
};

float paint_weight_of(const fsy_video_params *params, const paint_weight *row)
{
    return *(const float *)((const char *)params + row->offset);
}

double paint_unit(const tracker *tracker)
{
    return fmax(sqrt((double)tracker->width * tracker->height / UNIT_NODES), LEAST_UNIT);
}

static clip_picture shrunk(const tracker *tracker, const char *label, clip_picture picture)
{
    const gpu_texture *full = picture.texture;
    if (full) {
        picture.texture = tracker_acquire(tracker, label, full->format);
        tracker_shrink(tracker, full, picture.texture);
    }
    return picture;
}

static const paint_weight *row_of(paint_guide_id id)
{
    const paint_weight *row = WEIGHTS;
    while (row->guide != id)
        row++;
    return row;
}

static void describe_colours(const tracker *tracker, const clip_frame *frame, paint_medium medium,
                             paint_guides *guides)
{
    clip_picture *colour = &guides->pictures[GUIDE_COLOUR], *edge = &guides->pictures[GUIDE_EDGE];
    *colour = (clip_picture){tracker_acquire(tracker, "colour guide", tracker->colour->format), 3,
                             frame->depth};
    *edge = (clip_picture){tracker_acquire(tracker, "edge guide", GPU_R8), 1};
    double blur = BLUR_UNITS + (FLAT_BLUR_UNITS - BLUR_UNITS) * medium.flat;
    gpu_run(tracker->gpu, &(gpu_pass){.shader = "paint/colour_guide",
                                      .inputs = {{"colour", tracker->colour, GPU_LINEAR},
                                                 {"gain", tracker->gain, GPU_LINEAR}},
                                      .uniforms = {{"spacing", {blur * paint_unit(tracker)}}},
                                      .target = colour->texture,
                                      .second_target = edge->texture});
}

static void describe_position(const tracker *tracker, paint_guides *guides)
{
    clip_picture *position = &guides->pictures[GUIDE_POSITION];
    *position = (clip_picture){tracker_acquire(tracker, "position guide", GPU_RGBA8), 2};
    guides->modulation[GUIDE_POSITION] = tracker_acquire(tracker, "position weight", GPU_R8);
    gpu_run(tracker->gpu, &(gpu_pass){.shader = "paint/position_guide",
                                      .inputs = {{"offsets", tracker->offsets},
                                                 {"motion", tracker->motion},
                                                 {"layers", tracker->layers}},
                                      .target = position->texture,
                                      .second_target = guides->modulation[GUIDE_POSITION]});
}

paint_guides paint_describe_frame(const tracker *tracker, const clip_frame *frame,
                                  paint_medium medium)
{
    paint_guides guides = {0};
    describe_colours(tracker, frame, medium, &guides);
    describe_position(tracker, &guides);
    for (int i = 0; i < FSY_MAX_EXTRA_GUIDES; i++)
        guides.pictures[GUIDE_EXTRA + i] = shrunk(tracker, "extra guide", frame->extras[i]);
    guides.signature = paint_guide_signature(tracker->clip, &guides.pictures[GUIDE_EXTRA]);
    return guides;
}

void paint_guides_release(gpu *gpu, paint_guides *guides)
{
    gpu_release(gpu, &guides->signature);
    for (paint_guide_id id = 0; id < GUIDE_COUNT; id++) {
        gpu_release(gpu, &guides->pictures[id].texture);
        gpu_release(gpu, &guides->modulation[id]);
    }
}

int paint_order_guides(const clip *clip, const paint_guides *guides,
                       const paint_weight *rows[GUIDE_COUNT])
{
    int count = 0, channels = 0;
    for (paint_guide_id id = 0; id < GUIDE_COUNT; id++) {
        const clip_picture *picture = &guides->pictures[id];
        const paint_weight *row = row_of(id);
        /* The colour stays even without weight, since synthesis needs one guide, and a silhouette
         * that we found makes way for the user's guides. */
        bool yields = id == GUIDE_MASK && !clip->video.has_masks;
        if (!picture->texture || (id != GUIDE_COLOUR && paint_weight_of(&clip->params, row) <= 0) ||
            (yields && channels + picture->channels > FSY_MAX_GUIDE_CHANNELS))
            continue;
        rows[count++] = row;
        channels += picture->channels;
    }
    if (channels > FSY_MAX_GUIDE_CHANNELS)
        gpu_fail(clip->gpu, FSY_BAD_ARGUMENT,
                 "the guides have %d channels in all, and the limit is %d; use fewer extra guides",
                 channels, FSY_MAX_GUIDE_CHANNELS);
    return count;
}
