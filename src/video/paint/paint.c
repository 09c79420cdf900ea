#include "video/paint/paint.h"

#include "filter/filter.h"
#include "video/paint/blend.h"
#include "video/paint/guides.h"

enum { SETTLE_FETCHES = 20, RENDER_FETCHES = 60 };

typedef struct painter {
    const clip_key *key;
    gpu_texture *paint;         /* the key with its alpha multiplied in, which is what is matched */
    gpu_texture *colour, *grey; /* the key's own frame */
    synth_source *source;
    int extra_channels[FSY_MAX_EXTRA_GUIDES];
    gpu_texture *places;    /* the point of the key that each pixel shows, in pixels */
    gpu_texture *positions; /* the position guide */
    gpu_texture *image, *error, *later_image, *later_error, *choice;
} painter;

/* What the last frame leads us to expect of this one. */
typedef struct prediction {
    gpu_texture *places, *positions, *image;
    gpu_texture *trust; /* 0 where the frame is occluded */
} prediction;

/* The position guide runs from 0 to 1 along the longer side, and as steeply along the other. */
static gpu_uniform position_scale(const clip *clip)
{
    return (gpu_uniform){"position_scale", {1.0 / max_int(clip->video.width, clip->video.height)}};
}

static gpu_uniform alpha_of(const clip_key *key)
{
    return (gpu_uniform){"alpha", {filter_alpha_of(key->picture.channels)}};
}

static paint_guides list_guides(const clip *clip, const painter *self, const clip_frame *frame,
                                const gpu_texture *edges, const gpu_texture *positions,
                                const gpu_texture *temporal)
{
    synth_plane planes[GUIDE_COUNT] = {
        [GUIDE_EDGE] = {edges, 1, FSY_U8},
        [GUIDE_POSITION] = {positions, 2, FSY_U16},
        [GUIDE_TEMPORAL] = {temporal, self->key->picture.channels, self->key->picture.depth},
    };
    return paint_list_guides(clip, frame, planes);
}

static void create_source(const clip *clip, painter *self, const clip_frame *frame)
{
    gpu_texture *edges = paint_edge_guide(clip, frame);
    paint_guides guides = list_guides(clip, self, frame, edges, self->positions, self->paint);
    if (guides.channels > FSY_MAX_GUIDE_CHANNELS)
        gpu_fail(clip->gpu, FSY_BAD_ARGUMENT,
                 "the guides have %d channels in all, and the limit is %d; use fewer extra guides",
                 guides.channels, FSY_MAX_GUIDE_CHANNELS);
    const clip_picture *key = &self->key->picture;
    synth_example example = {{{self->paint, key->channels, key->depth}},
                             .guide_count = guides.count};
    for (int i = 0; i < guides.count; i++)
        example.guides[i] = guides.planes[i];
    if (gpu_status(clip->gpu) == FSY_OK)
        self->source = synth_source_create(clip->gpu, &example);
    gpu_release(clip->gpu, &edges);
}

static void start(clip_walk *walk, const clip_frame *frame)
{
    const clip *clip = walk->clip;
    painter *self = walk->method;
    self->key = walk->key;
    gpu_format format = self->key->picture.texture->format;
    const clip_texture rows[] = {
        {&self->paint, "paint", format},
        {&self->colour, "key frame", frame->colour->format},
        {&self->grey, "key frame grey", GPU_R32F},
        {&self->places, "places", GPU_RG32F, .is_carried = true},
        {&self->positions, "position guide", GPU_RG32F, .is_carried = true},
        {&self->image, "track result", format, .is_carried = true, .later = &self->later_image},
        {&self->error, "track error", GPU_R8, .later = &self->later_error},
        {&self->choice, "blend choice", GPU_R8, .is_carried = walk->kind == CLIP_JOINING},
    };
    for (int i = 0; i < COUNT_OF(rows); i++)
        clip_state_add(&walk->state, rows[i]);
    for (int i = 0; i < FSY_MAX_EXTRA_GUIDES; i++)
        self->extra_channels[i] = frame->extras[i].channels;
    gpu_begin_group(clip->gpu, "key");
    filter_copy(clip->gpu, frame->colour, self->colour);
    filter_copy(clip->gpu, frame->pyramid.levels[0].grey, self->grey);
    gpu_clear(clip->gpu, self->choice);
    gpu_run(clip->gpu, &(gpu_pass){.shader = "track/ramp",
                                   .uniforms = {position_scale(clip)},
                                   .target = self->places,
                                   .second_target = self->positions});
    gpu_run(clip->gpu, &(gpu_pass){.shader = "paint/prime",
                                   .inputs = {{"key", self->key->picture.texture}},
                                   .uniforms = {alpha_of(self->key)},
                                   .target = self->paint,
                                   .second_target = self->image});
    create_source(clip, self, frame);
    gpu_end_group(clip->gpu);
}

static void release(clip_walk *walk)
{
    synth_source_destroy(walk->clip->gpu, ((painter *)walk->method)->source);
}

static void check_extras(const clip *clip, const painter *self, const clip_frame *frame)
{
    for (int guide = 0; guide < clip->video.guide_count; guide++)
        if (frame->extras[guide].channels != self->extra_channels[guide])
            gpu_fail(clip->gpu, FSY_BAD_ARGUMENT,
                     "guide %d has %d channels at frame %d, but %d at frame %d", guide,
                     frame->extras[guide].channels, frame->number, self->extra_channels[guide],
                     self->key->number);
}

static prediction predict(const clip *clip, const painter *self, const clip_motion *motion)
{
    prediction expected = {
        .places = clip_acquire(clip, "carried places", GPU_RGBA32F),
        .positions = clip_acquire(clip, "position guide", GPU_RG32F),
        .image = clip_acquire(clip, "temporal guide", self->image->format),
        .trust = clip_acquire(clip, "trust", GPU_R8),
    };
    gpu_run(clip->gpu, &(gpu_pass){.shader = "track/carry",
                                   .inputs = {{"flow", motion->flow},
                                              {"places", self->places},
                                              {"positions", self->positions}},
                                   .uniforms = {position_scale(clip)},
                                   .target = expected.places,
                                   .second_target = expected.positions});
    gpu_run(clip->gpu, &(gpu_pass){.shader = "paint/warp",
                                   .inputs = {{"flow", motion->flow},
                                              {"occlusion", motion->occlusion},
                                              {"previous", self->image}},
                                   .uniforms = {alpha_of(self->key)},
                                   .target = expected.image,
                                   .second_target = expected.trust});
    return expected;
}

static void prediction_release(gpu *gpu, prediction *expected)
{
    gpu_release(gpu, &expected->places);
    gpu_release(gpu, &expected->positions);
    gpu_release(gpu, &expected->image);
    gpu_release(gpu, &expected->trust);
}

static synth_result synthesise(const clip *clip, const painter *self, const clip_frame *frame,
                               const prediction *expected)
{
    gpu_texture *edges = paint_edge_guide(clip, frame);
    paint_guides guides =
        list_guides(clip, self, frame, edges, expected->positions, expected->image);
    synth_target target = {clip->video.width, clip->video.height, .start_field = expected->places};
    for (int i = 0; i < guides.count; i++) {
        target.guides[i] = guides.planes[i].texture;
        if (guides.rows[i]->follows_motion)
            target.modulation[i] = (synth_plane){expected->trust, 1, FSY_U8};
        gpu_show_final(clip->gpu, (gpu_view){guides.rows[i]->view, target.guides[i],
                                             GPU_VIEW_COLOUR, guides.planes[i].channels});
    }
    synth_settings settings = paint_plan_synthesis(clip, &guides, self->key, frame->number);
    synth_result result = {0};
    synth_run(clip->gpu, self->source, &target, &settings, &result);
    gpu_release(clip->gpu, &edges);
    return result;
}

static gpu_uniform colour_share(const fsy_video_params *params)
{
    double others = params->style_weight + params->position_weight + params->edge_weight +
                    params->temporal_weight;
    double colour = params->colour_weight;
    return (gpu_uniform){"colour_share", {colour > 0 ? colour / (colour + others) : 0}};
}

/* Turns the field's whole pixels into places that glide with the motion, and paints from those. */
static void render(const clip *clip, painter *self, const prediction *expected,
                   const clip_frame *frame, const gpu_texture *field)
{
    gpu *gpu = clip->gpu;
    gpu_texture *settled = clip_acquire(clip, "settled places", GPU_RG32F);
    gpu_run(gpu, &(gpu_pass){.shader = "track/settle",
                             .inputs = {{"field", field},
                                        {"carried", expected->places},
                                        {"slopes", frame->pyramid.levels[0].slopes},
                                        {"key_grey", self->grey, GPU_LINEAR}},
                             .uniforms = {{"patch_size", {clip->params.patch_size}},
                                          colour_share(&clip->params)},
                             .target = settled,
                             .second_target = self->error,
                             .fetches = SETTLE_FETCHES});
    gpu_run(gpu, &(gpu_pass){.shader = "paint/render",
                             .inputs = {{"places", settled},
                                        {"key", self->key->picture.texture},
                                        {"frame", frame->colour},
                                        {"key_frame", self->colour, GPU_LINEAR}},
                             .uniforms = {alpha_of(self->key), colour_share(&clip->params)},
                             .target = self->image,
                             .second_target = self->places,
                             .fetches = RENDER_FETCHES});
    gpu_run(gpu, &(gpu_pass){.shader = "track/anchor",
                             .inputs = {{"carried", expected->positions},
                                        {"places", self->places},
                                        {"trust", expected->trust}},
                             .uniforms = {position_scale(clip)},
                             .target = self->positions});
    gpu_release(gpu, &settled);
}

static void step(clip_walk *walk, const clip_frame *frame, const clip_frame *previous,
                 const clip_motion *motion)
{
    (void)previous;
    const clip *clip = walk->clip;
    painter *self = walk->method;
    gpu *gpu = clip->gpu;
    check_extras(clip, self, frame);
    if (gpu_status(gpu) != FSY_OK)
        return;
    gpu_begin_group(gpu, "guides");
    prediction expected = predict(clip, self, motion);
    gpu_end_group(gpu);

    synth_result matched = synthesise(clip, self, frame, &expected);

    gpu_begin_group(gpu, "render");
    if (gpu_status(gpu) == FSY_OK)
        render(clip, self, &expected, frame, matched.field);
    gpu_end_group(gpu);
    synth_result_release(gpu, &matched);
    prediction_release(gpu, &expected);
}

static void emit(clip_walk *walk, const clip_frame *frame, const clip_motion *motion,
                 clip_outputs *outputs)
{
    gpu *gpu = walk->clip->gpu;
    painter *self = walk->method;
    outputs->result = self->key->picture;
    if (walk->kind == CLIP_ALONE) {
        outputs->result.texture = clip_acquire(walk->clip, "result", self->image->format);
        filter_copy(gpu, self->image, outputs->result.texture);
        return;
    }
    paint_blend sides = {
        .earlier = {self->image, self->error},
        .later = {self->later_image, self->later_error},
        .channels = self->key->picture.channels,
        .index = frame->number - walk->first,
        .length = walk->last - walk->first,
    };
    gpu_begin_group(gpu, "blend");
    paint_choose(gpu, &sides, motion, &self->choice);
    outputs->result.texture = paint_join(gpu, &sides, self->choice);
    gpu_end_group(gpu);
    gpu_show_final(gpu,
                   (gpu_view){"from earlier key", self->image, GPU_VIEW_COLOUR, sides.channels});
    gpu_show_final(
        gpu, (gpu_view){"from later key", self->later_image, GPU_VIEW_COLOUR, sides.channels});
    gpu_show_final(gpu, (gpu_view){"blend choice", self->choice, GPU_VIEW_COLOUR, 1});
}

const clip_method paint_method = {
    .revisions = {"0.1.0"},
    .needs_keys = true,
    .size = sizeof(painter),
    .start = start,
    .step = step,
    .emit = emit,
    .release = release,
};
