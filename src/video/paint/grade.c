#include "video/paint/grade.h"

#include "filter/filter.h"
#include "track/register.h"
#include "video/paint/guides.h"

#include <stdlib.h>

enum { RESPONSE_FETCHES = 400, BASE_LAYER_FETCHES = 60 };

/* Fewer cells than this are a painting's chance likeness to its frame. */
#define LEAST_SHARE 0.02f

static float share_not_zero(gpu *gpu, const gpu_texture *cells)
{
    int count = cells->width * cells->height, found = 0;
    float(*texels)[4] = gpu_read_new(gpu, cells);
    for (int i = 0; texels && i < count; i++)
        found += texels[i][0] != 0 || texels[i][1] != 0 || texels[i][2] != 0;
    free(texels);
    return (float)found / (float)count;
}

void paint_grade_start(paint_grade *self, clip_walk *walk, const clip_frame *frame)
{
    gpu *gpu = walk->clip->gpu;
    const clip_picture *key = &walk->key->picture;
    int node_size = 1 << tracker_level(walk->clip);
    int width = divide_up(key->texture->width, node_size),
        height = divide_up(key->texture->height, node_size);
    int across = divide_up(width, TRACK_CELL), down = divide_up(height, TRACK_CELL);
    const clip_texture rows[] = {
        {&self->to_luma, "response to luma", GPU_RGBA32F, .width = across, down},
        {&self->to_chroma, "response to chroma", GPU_RGBA32F, .width = across, down},
        {&self->base_layer, "base layer", GPU_RGBA16F, true, .width = width, height},
    };
    for (int i = 0; i < COUNT_OF(rows); i++)
        clip_state_add(&walk->state, rows[i]);
    gpu_clear(gpu, self->base_layer);
    gpu_run(gpu, &(gpu_pass){.shader = "paint/grade_response",
                             .inputs = {{"key", key->texture}, {"key_frame", frame->colour}},
                             .uniforms = {{"alpha", {filter_alpha_of(key->channels)}},
                                          {"node_size", {node_size}}},
                             .target = self->to_luma,
                             .second_target = self->to_chroma,
                             .fetches = RESPONSE_FETCHES});
    self->share = share_not_zero(gpu, self->to_luma);
    if (self->share < LEAST_SHARE) {
        self->share = 0;
        gpu_clear(gpu, self->to_luma);
    }
    gpu_show_final(gpu, (gpu_view){"grade", self->to_luma, GPU_VIEW_COLOUR, 3});
}

void paint_grade_step(paint_grade *self, const tracker *tracker, const clip_picture *key,
                      const gpu_texture *nnf)
{
    gpu *gpu = tracker->gpu;
    if (self->share == 0 || key->channels < 3 || tracker->clip->params.is_draft)
        return;
    gpu_texture *base_layer = tracker_acquire(tracker, "base layer", GPU_RGBA16F);
    gpu_run(gpu, &(gpu_pass){.shader = "paint/base_layer",
                             .inputs = {{"nnf", nnf},
                                        {"offsets", tracker->offsets},
                                        {"motion", tracker->motion},
                                        {"colour", tracker->colour},
                                        {"gain", tracker->gain, GPU_LINEAR},
                                        {"key", key->texture},
                                        {"key_colour", tracker->key_colour},
                                        {"to_luma", self->to_luma, GPU_LINEAR},
                                        {"to_chroma", self->to_chroma, GPU_LINEAR},
                                        {"last", self->base_layer, GPU_LINEAR}},
                             .uniforms = {{"unit", {paint_unit(tracker)}},
                                          {"alpha", {filter_alpha_of(key->channels)}}},
                             .target = base_layer,
                             .fetches = BASE_LAYER_FETCHES});
    gpu_release(gpu, &self->base_layer);
    self->base_layer = base_layer;
    gpu_show_final(gpu, (gpu_view){"wash", base_layer, GPU_VIEW_COLOUR, 4});
}
