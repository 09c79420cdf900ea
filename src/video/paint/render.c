#include "video/paint/render.h"

#include "filter/filter.h"
#include "track/register.h"
#include "video/paint/outputs.h"
#include "video/paint/shock_filter.h"

#include <stdio.h>

enum { RENDER_FETCHES = 60, MOST_DOUBLED_BYTES = 150 << 20 };

/* Faint paint would lose its colour at the key's own depth. */
static gpu_format premultiplied_format(const clip_picture *key)
{
    if (filter_alpha_of(key->channels) == FILTER_NO_ALPHA)
        return key->texture->format;
    return key->depth == FSY_U8 ? GPU_RGBA16 : GPU_RGBA32F;
}

static void prepare_key(paint_render *self, clip_walk *walk)
{
    gpu *gpu = walk->clip->gpu;
    const gpu_texture *key = self->key->texture;
    int alpha = filter_alpha_of(self->key->channels);
    gpu_format format = premultiplied_format(self->key);
    gpu_texture doubled = {2 * key->width, 2 * key->height, .format = format};
    self->is_doubled = gpu_texture_bytes(&doubled) <= MOST_DOUBLED_BYTES &&
                       max_int(doubled.width, doubled.height) <= gpu_device(gpu)->max_side;
    if (!self->is_doubled && alpha == FILTER_NO_ALPHA)
        return;
    const gpu_texture *shape = self->is_doubled ? &doubled : key;
    clip_state_add(&walk->state, (clip_texture){&self->premultiplied_key, "premultiplied key",
                                                format, .width = shape->width, shape->height});
    gpu_run(
        gpu,
        &(gpu_pass){
            .shader = self->is_doubled ? "paint/upsample_key" : "paint/premultiply",
            .inputs = {{"key", key}},
            .uniforms = {{"alpha", {alpha}}, {"first", {0}}, {"spacing", {1}}, {"tap_offset", {0}}},
            .target = self->premultiplied_key});
}

void paint_render_start(paint_render *self, clip_walk *walk, const clip_frame *frame)
{
    gpu *gpu = walk->clip->gpu;
    *self = (paint_render){&walk->key->picture};
    int side = walk->kind == CLIP_ALONE && !walk->clip->params.passes ? PAINT_COVERAGE_SAMPLES : 0;
    const clip_texture rows[] = {
        {&self->key_frame, "key frame", frame->colour->format},
        {&self->image, "painted", self->key->texture->format, .later = &self->later_image},
        {&self->error, "paint error", GPU_R8, .later = &self->later_error, .width = side, side},
    };
    for (int i = 0; i < COUNT_OF(rows); i++)
        clip_state_add(&walk->state, rows[i]);
    filter_copy(gpu, frame->colour, self->key_frame);
    prepare_key(self, walk);
    paint_grade_start(&self->grade, walk, frame);
}

static void measure_error(paint_render *self, const tracker *tracker, const gpu_texture *nnf,
                          const clip_frame *frame)
{
    gpu_run(tracker->gpu,
            &(gpu_pass){.shader = "paint/error_map",
                        .inputs = {{"nnf", nnf},
                                   {"tracked", tracker->offsets},
                                   {"gain", tracker->gain, GPU_LINEAR},
                                   {"frame", frame->colour},
                                   {"key_frame", self->key_frame, GPU_LINEAR}},
                        .uniforms = {{"node_size", {1 << tracker->level}},
                                     {"spacing",
                                      {(double)frame->colour->width / self->error->width,
                                       (double)frame->colour->height / self->error->height}}},
                        .target = self->error});
}

void paint_render_step(paint_render *self, const paint_search *search, const gpu_texture *linedness,
                       const gpu_texture *feathers, const clip_frame *frame)
{
    const tracker *tracker = search->tracker;
    const gpu_texture *nnf = search->nnf;
    gpu *gpu = tracker->gpu;
    float relight = tracker->clip->params.relight;
    char defines[128];
    snprintf(defines, sizeof defines, "#define ALPHA %d\n%s%s%s%s%s",
             filter_alpha_of(self->key->channels), paint_seam_defines(tracker),
             relight > 0 ? "" : "#define NO_RELIGHT\n",
             self->grade.share > 0 ? "#define GRADED\n" : "", feathers ? "#define FEATHERED\n" : "",
             self->is_doubled ? "#define DOUBLED" : "");
    paint_grade_step(&self->grade, tracker, self->key, nnf);
    gpu_texture *seamless = gpu_acquire_like(gpu, "seamless tiles", linedness, GPU_R8);
    gpu_run(gpu, &(gpu_pass){.shader = "paint/seamless_tiles",
                             .inputs = {{"nnf", nnf, GPU_LINEAR}},
                             .target = seamless});
    paint_seams seams = {nnf, linedness, {seamless, TRACK_CELL << tracker->level}};
    gpu_texture *voted = clip_acquire(tracker->clip, "voted", premultiplied_format(self->key));
    gpu_run(gpu, &(gpu_pass){.shader = "paint/render",
                             .defines = defines,
                             .inputs = {{"nnf", nnf},
                                        {"linear_nnf", nnf, GPU_LINEAR},
                                        {"seam_shift", search->seam_shift, GPU_LINEAR},
                                        {"feathers", feathers, GPU_LINEAR},
                                        {"gain", tracker->gain, GPU_LINEAR},
                                        {"key", self->key->texture},
                                        {"premultiplied_key",
                                         self->premultiplied_key ? self->premultiplied_key
                                                                 : self->key->texture,
                                         GPU_LINEAR},
                                        {"frame", frame->colour},
                                        {"key_frame", self->key_frame},
                                        {"base_layer", self->grade.base_layer, GPU_LINEAR},
                                        {"to_luma", self->grade.to_luma, GPU_LINEAR},
                                        {"to_chroma", self->grade.to_chroma, GPU_LINEAR}},
                             .uniforms = {{"is_grey", {self->key->channels < 3}},
                                          {"node_size", {1 << tracker->level}},
                                          {"relight", {relight}}},
                             .target = voted,
                             .plain = seams.seamless,
                             .fetches = RENDER_FETCHES});
    paint_shock_filter(tracker, voted, self->key->channels, seams, self->image);
    gpu_release(gpu, &voted);
    gpu_release(gpu, &seamless);
    measure_error(self, tracker, nnf, frame);
}
