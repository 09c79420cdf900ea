#include "video/paint/render.h"

#include "filter/filter.h"
#include "video/paint/outputs.h"

#include <stdio.h>

enum { RENDER_FETCHES = 70 };

void paint_render_start(paint_render *self, clip_walk *walk, const clip_frame *frame)
{
    gpu *gpu = walk->clip->gpu;
    const clip_picture *key = &walk->key->picture;
    int side = walk->kind == CLIP_ALONE && !walk->clip->params.passes ? PAINT_COVERAGE_SAMPLES : 0;
    const clip_texture rows[] = {
        {&self->key_frame, "key frame", frame->colour->format},
        {&self->image, "painted", key->texture->format, true, .later = &self->later_image},
        {&self->error, "paint error", GPU_R8, .later = &self->later_error, .width = side, side},
    };
    for (int i = 0; i < COUNT_OF(rows); i++)
        clip_state_add(&walk->state, rows[i]);
    filter_copy(gpu, frame->colour, self->key_frame);
    filter_copy(gpu, key->texture, self->image);
    if (key->texture->format != GPU_RGBA8 && key->texture->format != GPU_R8)
        return;
    clip_state_add(&walk->state, (clip_texture){&self->key_rows, "key in rows", GPU_RGBA32UI});
    gpu_run(gpu, &(gpu_pass){.shader = "paint/rows",
                             .inputs = {{"picture", key->texture}},
                             .target = self->key_rows});
}

static void measure_error(paint_render *self, const paint_search *search, const clip_frame *frame)
{
    const tracker *tracker = search->tracker;
    gpu_run(tracker->gpu,
            &(gpu_pass){.shader = "paint/error_map",
                        .inputs = {{"shown", search->shown},
                                   {"tracked", search->tracked},
                                   {"gain", tracker->gain, GPU_LINEAR},
                                   {"frame", frame->colour},
                                   {"key_frame", self->key_frame, GPU_LINEAR}},
                        .uniforms = {{"node_size", {1 << tracker->level}},
                                     {"spacing",
                                      {(double)frame->colour->width / self->error->width,
                                       (double)frame->colour->height / self->error->height}}},
                        .target = self->error});
}

void paint_render_step(paint_render *self, const paint_search *search, const paint_tint *tint,
                       const clip_frame *frame)
{
    const clip *clip = search->clip;
    const tracker *tracker = search->tracker;
    const clip_picture *key = &search->source.key->picture;
    char defines[80];
    snprintf(defines, sizeof defines, "#define ALPHA %d\n%s%s", filter_alpha_of(key->channels),
             clip->params.relight > 0 ? "" : "#define KEEPS_LIGHT\n",
             self->key_rows ? "#define KEY_ROWS" : "");
    gpu_texture *image = clip_acquire(clip, "painted", self->image->format);
    gpu_run(clip->gpu, &(gpu_pass){.shader = "paint/render",
                                   .defines = defines,
                                   .inputs = {{"shown", search->shown},
                                              {"smooth_shown", search->shown, GPU_LINEAR},
                                              {"gain", tracker->gain, GPU_LINEAR},
                                              {"motion", tracker->motion},
                                              {"key", key->texture},
                                              {"key_rows", self->key_rows},
                                              {"frame", frame->colour},
                                              {"key_frame", self->key_frame},
                                              {"last", self->image},
                                              {"tint", tint->tint, GPU_LINEAR},
                                              {"answer", tint->answer}},
                                   .uniforms = {{"is_grey", {key->channels < 3}},
                                                {"node_size", {1 << tracker->level}},
                                                {"relight", {clip->params.relight}},
                                                paint_colour_share(&clip->params)},
                                   .target = image,
                                   .plain = {tint->plain, PAINT_TILE << tracker->level},
                                   .fetches = RENDER_FETCHES});
    gpu_release(clip->gpu, &self->image);
    self->image = image;
    measure_error(self, search, frame);
}
