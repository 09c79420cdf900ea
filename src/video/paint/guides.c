#include "video/paint/guides.h"

#include "clip/cache.h"
#include "track/register.h"

#include <math.h>
#include <string.h>

#define FAINT_SCALE 0.25f
#define MOST_STEER_WEIGHT 16.0f

#define AT(field) offsetof(fsy_video_params, field)

/* clang-format off */
static const paint_weight WEIGHTS[] = {
    {{"style", "How well neighbouring strokes must join", AT(style_weight)},
     PAINT_STYLE_WEIGHT, GUIDE_NONE},
    {{"colour", "How closely to follow the footage's colours", AT(colour_weight)},
     PAINT_COLOUR_WEIGHT, GUIDE_COLOUR, "guide colour", 1},
    {{"position", "How firmly strokes stay where they were painted", AT(position_weight)},
     2, GUIDE_POSITION, "guide position", 3},
    {{"edge", "How closely to follow the footage's edges", AT(edge_weight)},
     0.5f, GUIDE_EDGE, "guide edge", 1},
    {{"temporal", "How much a frame must resemble the one before", AT(temporal_weight)},
     0.5f, GUIDE_TEMPORAL, "guide temporal", 1},
    {{"mask", "How strictly to follow the masks", AT(mask_weight)}, 12, GUIDE_MASK, "guide mask", 1},
    {{"guide 0", NULL, AT(guide_weights[0])}, 4, GUIDE_EXTRA + 0, "guide extra 1", 1},
    {{"guide 1", NULL, AT(guide_weights[1])}, 4, GUIDE_EXTRA + 1, "guide extra 2", 1},
    {{"guide 2", NULL, AT(guide_weights[2])}, 4, GUIDE_EXTRA + 2, "guide extra 3", 1},
    {{"guide 3", NULL, AT(guide_weights[3])}, 4, GUIDE_EXTRA + 3, "guide extra 4", 1},
    {{"colour", NULL, AT(colour_weight)},
     PAINT_COLOUR_WEIGHT, GUIDE_CONTEXT, "guide context", 0.5f},
    {{"colour", NULL, AT(colour_weight)},
     PAINT_COLOUR_WEIGHT, GUIDE_LAYER, "guide layers", 0.02f},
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

/* A new texture: `base` plus the mask and the extra guides of `pictures`, each times `scale` at the
 * colour's default weight. NULL if there are none. */
static gpu_texture *add_user_guides(const clip *clip, const gpu_texture *base,
                                    const clip_picture *pictures, float scale)
{
    gpu_texture *sum = NULL;
    for (int id = GUIDE_MASK, first = 0; id < GUIDE_EXTRA + FSY_MAX_EXTRA_GUIDES; id++) {
        const clip_picture *guide = &pictures[id];
        if (!guide->texture)
            continue;
        float weight = paint_weight_of(&clip->params, row_of(id)) / PAINT_COLOUR_WEIGHT /
                       (float)guide->channels;
        gpu_texture *next = gpu_acquire(clip->gpu, "user's guides", guide->texture->width,
                                        guide->texture->height, GPU_RGBA16F);
        gpu_run(
            clip->gpu,
            &(gpu_pass){.shader = "paint/steer",
                        .inputs = {{"guide", guide->texture}, {"sum", sum ? sum : base}},
                        .uniforms = {{"channels", {guide->channels}},
                                     {"first", {first}},
                                     {"scale", {scale * sqrtf(fminf(weight, MOST_STEER_WEIGHT))}}},
                        .target = next});
        gpu_release(clip->gpu, &sum);
        sum = next;
        first += guide->channels;
    }
    return sum;
}

clip_frame paint_read_frame(const clip *clip, int number, int step)
{
    int level = tracker_level(clip);
    clip_frame frame = clip_read_coarse_frame(clip, number, step, level);
    clip_picture pictures[GUIDE_COUNT] = {0};
    memcpy(&pictures[GUIDE_EXTRA], frame.extras, sizeof frame.extras);
    gpu_texture *steered = add_user_guides(clip, frame.colour, pictures, FAINT_SCALE);
    if (steered) {
        clip_build_pyramid(clip, steered, level, &frame);
        frame.hash = clip_cache_key(clip, "steered", clip_cache_hash(clip, frame.colour),
                                    clip_cache_hash(clip, steered));
        gpu_release(clip->gpu, &steered);
    }
    if (frame.colour)
        flow_pyramid_add_level(clip->gpu, &frame.pyramid, level);
    return frame;
}

static gpu_texture *sum_user_guides(const clip *clip, const paint_guides *guides)
{
    gpu_texture *zeros = gpu_acquire(clip->gpu, "no guides", 1, 1, GPU_RGBA16F);
    gpu_clear(clip->gpu, zeros);
    gpu_texture *sum = add_user_guides(clip, zeros, guides->pictures, 255);
    if (sum)
        gpu_release(clip->gpu, &zeros);
    return sum ? sum : zeros;
}

paint_guides paint_guides_acquire(const clip *clip, const tracker *tracker, const clip_frame *frame)
{
    paint_guides guides = {{
        [GUIDE_COLOUR] = {tracker_acquire(tracker, "colour guide", tracker->colour->format), 3,
                          frame->depth},
        [GUIDE_EDGE] = {tracker_acquire(tracker, "edge guide", GPU_R8), 1},
        [GUIDE_CONTEXT] = {tracker_acquire(tracker, "context guide", GPU_RGBA8), 2},
        [GUIDE_MASK] = shrunk(tracker, "mask guide", (clip_picture){frame->mask, 1}),
    }};
    for (int i = 0; i < FSY_MAX_EXTRA_GUIDES; i++)
        guides.pictures[GUIDE_EXTRA + i] = shrunk(tracker, "extra guide", frame->extras[i]);
    guides.steer = sum_user_guides(clip, &guides);
    return guides;
}

void paint_describe_frame(const tracker *tracker, const clip_frame *frame, gpu_tiles idle,
                          const paint_guides *guides)
{
    gpu *gpu = tracker->gpu;
    const gpu_texture *slopes = frame->pyramid.levels[tracker->level].slopes;
    gpu_texture *cells = track_acquire_cells(gpu, "context", slopes);
    gpu_run(gpu, &(gpu_pass){
                     .shader = "paint/context", .inputs = {{"slopes", slopes}}, .target = cells});
    gpu_run(gpu, &(gpu_pass){.shader = "paint/edges",
                             .inputs = {{"slopes", slopes},
                                        {"cells", cells, GPU_LINEAR},
                                        {"gain", tracker->gain, GPU_LINEAR}},
                             .target = guides->pictures[GUIDE_EDGE].texture,
                             .second_target = guides->pictures[GUIDE_CONTEXT].texture,
                             .idle = idle});
    gpu_release(gpu, &cells);
}

void paint_guides_release(gpu *gpu, paint_guides *guides)
{
    gpu_release(gpu, &guides->steer);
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
        /* The colour stays even without weight, since synthesis needs one guide, and the last two
         * make way for the user's guides. */
        if (!picture->texture || (id != GUIDE_COLOUR && paint_weight_of(&clip->params, row) <= 0) ||
            (id >= GUIDE_CONTEXT && channels + picture->channels > FSY_MAX_GUIDE_CHANNELS))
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
