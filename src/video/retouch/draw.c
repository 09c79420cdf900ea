#include "video/retouch/draw.h"

#include "filter/filter.h"
#include "track/register.h"
#include "video/retouch/fix.h"

#include <math.h>

enum { WARP_FETCHES = 45 };

typedef struct placed {
    const retouch_region *region;
    const retouch_surface *surface;
    retouch_pose pose;
    int side;
} placed;

typedef struct drawing {
    const clip *clip;
    const retouch_side *sides;
    const clip_frame *frame;
    placed all[2 * RETOUCH_MAX_PARTS];
    int count;
} drawing;

static void place_all(drawing *self)
{
    for (int side = 0; side < 2; side++) {
        const retouch_side *from = &self->sides[side];
        for (int i = 0; from->regions && i < from->regions->count; i++) {
            const retouch_region *region = &from->regions->each[i];
            const retouch_surface *surface = from->surfaces ? &from->surfaces[i] : &region->surface;
            self->all[self->count++] =
                (placed){region, surface, retouch_measure_pose(region, surface->mesh), side};
        }
    }
}

/* The pixels that `count` regions may touch. It has no width if they are out of the frame. */
static rect bounds_of(const clip *clip, const placed *regions, int count)
{
    const float size[2] = {(float)clip->video.width, (float)clip->video.height};
    float low[2] = {size[0], size[1]}, high[2] = {0, 0};
    for (const placed *at = regions; at < regions + count; at++) {
        for (int axis = 0; axis < 2; axis++) {
            float margin = TRACK_CELL * at->region->key_window.scale + 0.5f * at->pose.smear[axis];
            low[axis] = fmaxf(fminf(low[axis], floorf(at->pose.low[axis] - margin)), 0);
            high[axis] = fminf(fmaxf(high[axis], ceilf(at->pose.high[axis] + margin)), size[axis]);
        }
    }
    if (high[0] <= low[0] || high[1] <= low[1])
        return (rect){0};
    return (rect){(int)low[0], (int)low[1], (int)(high[0] - low[0]), (int)(high[1] - low[1])};
}

/* Adds what inverse_warp.glsl needs. */
static void run_placed(const placed *at, gpu_pass pass)
{
    const retouch_pose *pose = &at->pose;
    rect box = at->region->box;
    gpu_input *input = pass.inputs;
    gpu_uniform *uniform = pass.uniforms;
    while (input->name)
        input++;
    while (uniform->name)
        uniform++;
    input[0] = (gpu_input){"mesh", at->surface->mesh, GPU_LINEAR};
    input[1] = (gpu_input){"visibility", at->surface->visibility, GPU_LINEAR};
    uniform[0] = retouch_window_uniform("key_window", at->region->key_window);
    uniform[1] = (gpu_uniform){
        "jacobian", {pose->jacobian[0], pose->jacobian[1], pose->jacobian[2], pose->jacobian[3]}};
    uniform[2] =
        (gpu_uniform){"centre", {pose->centre[0], pose->centre[1], pose->moved[0], pose->moved[1]}};
    uniform[3] = (gpu_uniform){"box", {box.x, box.y, box.width, box.height}};
    gpu_run(at->region->gpu, &pass);
}

/* Fills `part` of a new texture with the edit: RGBA, with alpha not multiplied in. */
static gpu_texture *make_layer(const drawing *self, rect part)
{
    const clip *clip = self->clip;
    gpu *gpu = clip->gpu;
    gpu_texture *sums = clip_acquire(clip, "edits", GPU_RGBA32F);
    gpu_texture *by_side = clip_acquire(clip, "edits by side", GPU_RGBA32F);
    gpu_texture *layer = clip_acquire(clip, "layer", GPU_RGBA32F);
    float relight = clip->params.relight < 0 ? !retouch_is_fix(clip) : clip->params.relight;
    gpu_texture *const zeros[] = {sums, by_side};
    for (int i = 0; i < COUNT_OF(zeros); i++)
        gpu_run(gpu, &(gpu_pass){.shader = "filter/fill",
                                 .uniforms = {{"value"}},
                                 .target = zeros[i],
                                 .part = part});
    for (const placed *at = self->all; at < self->all + self->count; at++) {
        float weight = self->sides[at->side].weight;
        rect own = weight < 1 ? part : bounds_of(clip, at, 1);
        if (own.width > 0)
            run_placed(at, (gpu_pass){.shader = "retouch/warp_edit",
                                      .inputs = {{"edit", at->region->edit, GPU_LINEAR},
                                                 {"light", at->surface->light, GPU_LINEAR}},
                                      .uniforms = {{"weight", {weight}},
                                                   {"side", {at->side}},
                                                   {"relight", {relight}},
                                                   {"frame_size", {sums->width, sums->height}}},
                                      .target = sums,
                                      .second_target = by_side,
                                      .part = own,
                                      .accumulate = true,
                                      .fetches = WARP_FETCHES});
    }
    gpu_run(gpu, &(gpu_pass){
                     .shader = "retouch/blend_keys",
                     .inputs = {{"sums", sums}, {"sides", by_side}},
                     .uniforms = {{"weights", {self->sides[0].weight, self->sides[1].weight}},
                                  {"opacities", {self->sides[0].opacity, self->sides[1].opacity}},
                                  {"are_fixes", {retouch_is_fix(clip)}}},
                     .target = layer,
                     .part = part});
    gpu_release(gpu, &sums);
    gpu_release(gpu, &by_side);
    return layer;
}

/* The grain is the frame's, so any region that is being followed can tell it. A key has none. */
static void finish_layer(const drawing *self, rect part, gpu_texture **layer)
{
    gpu *gpu = self->clip->gpu;
    const gpu_texture *grain = self->count > 0 ? self->all[0].region->grain : NULL,
                      *holdout = self->frame->holdout;
    gpu_texture *none = gpu_acquire(gpu, "no grain", 1, 1, GPU_RG32F);
    gpu_texture *finished = clip_acquire(self->clip, "finished layer", GPU_RGBA32F);
    gpu_clear(gpu, none);
    gpu_run(gpu, &(gpu_pass){.shader = "retouch/finish_layer",
                             .inputs = {{"layer", *layer},
                                        {"grain", grain ? grain : none},
                                        {"holdout", holdout ? holdout : *layer}},
                             .uniforms = {{"has_holdout", {holdout != NULL}},
                                          {"frame", {self->frame->number}}},
                             .target = finished,
                             .part = part});
    gpu_release(gpu, &none);
    gpu_release(gpu, layer);
    *layer = finished;
}

static void keep_luma(const clip *clip, clip_picture footage, rect part, gpu_texture **layer)
{
    gpu *gpu = clip->gpu;
    gpu_texture *kept = clip_acquire(clip, "colourised", GPU_RGBA32F);
    gpu_run(gpu, &(gpu_pass){.shader = "clip/keep_luma",
                             .inputs = {{"painted", *layer}, {"frame", footage.texture}},
                             .uniforms = {{"is_grey", {0}},
                                          {"is_bounded", {footage.depth != FSY_F32}},
                                          {"frame_channels", {3}}},
                             .target = kept,
                             .part = part});
    gpu_release(gpu, layer);
    *layer = kept;
}

static void compose(const drawing *self, clip_picture footage, clip_outputs *outputs)
{
    const clip *clip = self->clip;
    gpu *gpu = clip->gpu;
    clip_picture *pass = &outputs->passes[FSY_PASS_LAYER];
    outputs->result = footage;
    outputs->result.texture = clip_acquire(clip, "retouched", footage.texture->format);
    filter_copy(gpu, footage.texture, outputs->result.texture);
    if (clip->params.passes & FSY_PASS_BIT(FSY_PASS_LAYER)) {
        *pass = (clip_picture){clip_acquire(clip, "layer pass", gpu_format_for(footage.depth, 4)),
                               footage.channels < 3 ? 2 : 4, footage.depth};
        gpu_clear(gpu, pass->texture);
    }
    /* Grey footage has nothing but its brightness. */
    rect part = bounds_of(clip, self->all,
                          clip->params.keeps_luma && footage.channels < 3 ? 0 : self->count);
    if (part.width == 0)
        return;
    gpu_texture *layer = make_layer(self, part);
    finish_layer(self, part, &layer);
    if (clip->params.keeps_luma)
        keep_luma(clip, footage, part, &layer);
    gpu_texture *const targets[] = {outputs->result.texture, pass->texture};
    for (int is_alone = 0; is_alone < 2 && targets[is_alone]; is_alone++)
        gpu_run(gpu,
                &(gpu_pass){.shader = "retouch/over",
                            .inputs = {{"layer", layer}, {"footage", footage.texture}},
                            .uniforms = {{"is_grey", {footage.channels < 3}},
                                         {"is_alone", {is_alone}},
                                         {"adds_alpha",
                                          {retouch_is_fix(clip) && footage.channels % 2 == 0}}},
                            .target = targets[is_alone],
                            .part = part});
    gpu_release(gpu, &layer);
}

/* Of the nearer key's regions. See uv_map.glsl. */
static gpu_texture *make_uv_map(const drawing *self)
{
    const clip *clip = self->clip;
    gpu_pair uv_map =
        gpu_acquire_pair(clip->gpu, "uv_map", clip->video.width, clip->video.height, GPU_RGBA32F);
    gpu_clear(clip->gpu, uv_map.front);
    for (const placed *at = self->all; at < self->all + self->count; at++) {
        if (at->side != (self->sides[1].weight > self->sides[0].weight))
            continue;
        run_placed(at, (gpu_pass){.shader = "retouch/uv_map",
                                  .inputs = {{"last", uv_map.front},
                                             {"support", at->region->support, GPU_LINEAR}},
                                  .target = uv_map.back});
        gpu_swap(&uv_map);
    }
    gpu_release(clip->gpu, &uv_map.back);
    return uv_map.front;
}

static void fill_passes(const drawing *self, clip_outputs *outputs)
{
    const clip *clip = self->clip;
    if (!(clip->params.passes & (FSY_PASS_BIT(FSY_PASS_STMAP + 1) - 1)))
        return;
    gpu_texture *uv_map = make_uv_map(self);
    for (fsy_pass pass = FSY_PASS_ERROR; pass <= FSY_PASS_STMAP; pass++) {
        if (!(clip->params.passes & FSY_PASS_BIT(pass)))
            continue;
        bool is_map = pass == FSY_PASS_STMAP;
        outputs->passes[pass] =
            (clip_picture){clip_acquire(clip, "pass", is_map ? GPU_RGBA32F : GPU_R8),
                           is_map ? 3 : 1, is_map ? FSY_F32 : FSY_U8};
        gpu_run(clip->gpu, &(gpu_pass){.shader = "retouch/output_pass",
                                       .inputs = {{"uv_map", uv_map}},
                                       .uniforms = {{"pass", {pass}}},
                                       .target = outputs->passes[pass].texture});
    }
    gpu_release(clip->gpu, &uv_map);
}

void retouch_draw(const clip *clip, const retouch_side sides[2], const clip_frame *frame,
                  clip_outputs *outputs)
{
    drawing self = {clip, sides, frame};
    if (gpu_status(clip->gpu) != FSY_OK)
        return;
    gpu_begin_group(clip->gpu, "draw");
    place_all(&self);
    compose(&self, frame->edited, outputs);
    fill_passes(&self, outputs);
    gpu_end_group(clip->gpu);
}
