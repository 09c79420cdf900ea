#include "video/paint/source.h"

#include "clip/settings.h"
#include "filter/filter.h"

#include <math.h>
#include <string.h>

enum { SAMPLES_SIDE = 24, AMBIGUITY_FETCHES = 210, DETAIL_FETCHES = 26 };

/* In squared grey levels: paint of one colour differs by this much from stroke to stroke. */
#define STROKE_ERROR 150.0f
#define MOST_AMBIGUITY 8.0f
/* A grade responds to the footage's luma by itself, so a like luma is no reason to take a hue. */
#define GRADE_AMBIGUITY 16.0f

/* Among strokes a repainted spot hardly shows, so they can follow the footage more closely than
 * flat colour, or than hatching, whose lines would be cut short. */
#define STROKED_FIDELITY 1.7f

static gpu_texture *acquire_points(const paint_source *source, const char *label, gpu_format format)
{
    const tracker *tracker = source->tracker;
    int step = source->subdivision;
    return gpu_acquire(tracker->gpu, label, step * (tracker->width - 1) + 1,
                       step * (tracker->height - 1) + 1, format);
}

static void make_detail_layer(paint_source *source)
{
    gpu *gpu = source->tracker->gpu;
    const clip_picture *key = &source->key->picture;
    double node_size = 1 << source->tracker->level;
    source->paint = acquire_points(source, "paint", GPU_RGBA8);
    source->detail_layer = acquire_points(source, "detail layer", GPU_RGBA8);
    gpu_run(gpu, &(gpu_pass){.shader = "paint/premultiply",
                             .inputs = {{"key", key->texture}},
                             .uniforms = {{"alpha", {filter_alpha_of(key->channels)}},
                                          {"first", {(node_size - 1) / 2}},
                                          {"spacing", {node_size / source->subdivision}},
                                          {"tap_offset", {node_size / 4}}},
                             .target = source->paint});
    gpu_run(gpu,
            &(gpu_pass){.shader = "paint/detail_layer",
                        .inputs = {{"paint", source->paint, GPU_LINEAR}},
                        .uniforms = {{"unit", {source->subdivision * paint_unit(source->tracker)}}},
                        .target = source->detail_layer,
                        .fetches = DETAIL_FETCHES});
    gpu_show_final(gpu, (gpu_view){"strokes", source->detail_layer, GPU_VIEW_COLOUR,
                                   key->channels < 3 ? 1 : 3});
}

static float measure_ambiguity(const paint_source *source)
{
    gpu *gpu = source->tracker->gpu;
    gpu_texture *samples = gpu_acquire(gpu, "ambiguity", SAMPLES_SIDE, SAMPLES_SIDE, GPU_R32F);
    gpu_run(gpu, &(gpu_pass){.shader = "paint/ambiguity",
                             .inputs = {{"colour", source->guides.pictures[GUIDE_COLOUR].texture,
                                         GPU_LINEAR},
                                        {"paint", source->paint, GPU_LINEAR}},
                             .target = samples,
                             .fetches = AMBIGUITY_FETCHES});
    float errors[SAMPLES_SIDE * SAMPLES_SIDE] = {0}, mean = 0;
    gpu_read(gpu, samples, errors);
    gpu_release(gpu, &samples);
    for (int i = 0; i < COUNT_OF(errors); i++)
        mean += errors[i] / (SAMPLES_SIDE * SAMPLES_SIDE);
    return fminf(fmaxf(mean / STROKE_ERROR, 1), MOST_AMBIGUITY);
}

static gpu_texture *subdivide(const paint_source *source, const gpu_texture *nodes)
{
    gpu_texture *points = acquire_points(source, "key's guide", nodes->format);
    gpu_run(source->tracker->gpu, &(gpu_pass){.shader = "paint/subdivide",
                                              .inputs = {{"nodes", nodes, GPU_LINEAR}},
                                              .uniforms = {{"subdivision", {source->subdivision}}},
                                              .target = points});
    return points;
}

static void pack(paint_source *source)
{
    gpu *gpu = source->tracker->gpu;
    int channels = source->key->picture.channels;
    paint_guides guides = source->guides, fine = {0};
    guides.pictures[GUIDE_TEMPORAL] = (clip_picture){source->detail_layer, channels};
    const paint_weight *rows[GUIDE_COUNT];
    synth_example example = {{{source->detail_layer, channels}},
                             .guide_count =
                                 paint_order_guides(source->tracker->clip, &guides, rows)};
    for (int i = 0; i < example.guide_count; i++) {
        clip_picture picture = guides.pictures[rows[i]->guide];
        if (picture.texture != source->detail_layer)
            picture.texture = fine.pictures[i].texture = subdivide(source, picture.texture);
        example.guides[i] = (synth_plane){picture.texture, picture.channels, picture.depth};
    }
    if (gpu_status(gpu) == FSY_OK)
        source->packed = synth_source_create(gpu, &example);
    paint_guides_release(gpu, &fine);
}

paint_source paint_source_create(const tracker *tracker, const clip_key *key, paint_guides guides,
                                 paint_medium medium)
{
    paint_source source = {tracker, key, tracker->level > 0 ? 2 : 1, .guides = guides,
                           .medium = medium};
    source.fidelity =
        medium.is_hatched ? 1 : STROKED_FIDELITY + (1 - STROKED_FIDELITY) * medium.flat;
    make_detail_layer(&source);
    source.ambiguity = measure_ambiguity(&source) + GRADE_AMBIGUITY * medium.graded;
    pack(&source);
    return source;
}

void paint_run_with_guide_error(const paint_source *source, const paint_guides *own, gpu_pass pass)
{
    const paint_guides *keyed = &source->guides;
    const fsy_video_params *params = &source->tracker->clip->params;
    const gpu_input inputs[] = {
        {"colour", own->pictures[GUIDE_COLOUR].texture},
        {"mask", own->pictures[GUIDE_MASK].texture},
        {"mask_weight", own->modulation[GUIDE_MASK]},
        {"key_mask", keyed->pictures[GUIDE_MASK].texture, GPU_LINEAR},
        {"signature", own->signature},
        {"key_colour", keyed->pictures[GUIDE_COLOUR].texture, GPU_LINEAR},
        {"key_signature", keyed->signature, GPU_LINEAR},
    };
    memcpy(&pass.inputs[GPU_MAX_INPUTS - COUNT_OF(inputs)], inputs, sizeof inputs);
    pass.uniforms[GPU_MAX_UNIFORMS - 1] = (gpu_uniform){
        "colour_scale", {source->fidelity * params->colour_weight / CLIP_COLOUR_WEIGHT}};
    pass.uniforms[GPU_MAX_UNIFORMS - 2] = (gpu_uniform){"subdivision", {source->subdivision}};
    pass.uniforms[GPU_MAX_UNIFORMS - 3] = (gpu_uniform){"is_hatched", {source->medium.is_hatched}};
    gpu_run(source->tracker->gpu, &pass);
}

void paint_source_release(paint_source *source)
{
    if (!source->tracker)
        return;
    gpu *gpu = source->tracker->gpu;
    paint_guides_release(gpu, &source->guides);
    synth_source_destroy(gpu, source->packed);
    gpu_release(gpu, &source->paint);
    gpu_release(gpu, &source->detail_layer);
}
