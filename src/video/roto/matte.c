#include "video/roto/matte.h"

#include "base/image.h"
#include "subject/cells.h"

gpu_pair roto_start_labels(const subject_scene *scene)
{
    gpu_pair labels =
        gpu_acquire_pair(scene->gpu, "labels", scene->width, scene->height, GPU_RGBA32F);
    gpu_clear(scene->gpu, labels.front);
    return labels;
}

/* The walk that has come the shorter and less doubtful way has the larger share. */
static float share_of_later(const subject_facts *own, const subject_facts *later)
{
    if (!own->is_active || !later->is_active)
        return later->is_active;
    return own->distance > 0 ? own->distance / (own->distance + later->distance) : 0;
}

float roto_assign(const subject_scene *scene, gpu_pair *labels, int object, roto_estimate own,
                  roto_estimate later, const fsy_video_params *params)
{
    gpu *gpu = scene->gpu;
    float share = share_of_later(own.facts, later.facts);
    gpu_texture *joined = share > 0 ? subject_acquire(scene, "joined probability", GPU_R32F) : NULL;
    if (joined)
        gpu_run(gpu, &(gpu_pass){
                         .shader = "roto/blend_walks",
                         .inputs = {{"probability", own.probability}, {"later", later.probability}},
                         .uniforms = {{"later_share", {share}},
                                      {"errs_large", {params->key_fit == FSY_FIT_LASSO}}},
                         .target = joined,
                     });
    gpu_run(gpu, &(gpu_pass){
                     .shader = "roto/assign",
                     .inputs = {{"labels", labels->front},
                                {"probability", joined ? joined : own.probability}},
                     .uniforms = {{"label", {1 + object}}, {"is_tight", {params->is_tight}}},
                     .target = labels->back,
                 });
    gpu_swap(labels);
    gpu_release(gpu, &joined);
    return (1 - share) * own.facts->doubt + share * later.facts->doubt;
}

void roto_draw_matte(const subject_scene *scene, const gpu_texture *labels,
                     const roto_palette *palette, const gpu_texture *frame, gpu_texture *target)
{
    gpu *gpu = scene->gpu;
    rect box = subject_measure_area(scene, labels, NULL).box;
    gpu_clear(gpu, target);
    if (box.width == 0)
        return;
    int scale = scene->scale;
    rect part = subject_grow(scene, box, ROTO_BOUNDARY_RADIUS);
    part = (rect){scale * part.x, scale * part.y, scale * part.width, scale * part.height};
    gpu_texture *boundaries = subject_acquire(scene, "boundaries", GPU_RGBA8);
    gpu_run(gpu, &(gpu_pass){
                     .shader = "roto/boundaries",
                     .inputs = {{"labels", labels}},
                     .target = boundaries,
                     .part = subject_grow(scene, box, ROTO_BOUNDARY_RADIUS + ROTO_WINDOW_RADIUS),
                     .fetches = 26,
                 });
    gpu_run(gpu,
            &(gpu_pass){
                .shader = "roto/matte",
                .inputs = {{"frame", frame}, {"boundaries", boundaries}, {"shrunk", scene->shrunk}},
                .uniforms = {{"colours", .array = palette->colours[0]}, {"scale", {scene->scale}}},
                .target = target,
                .part = rect_grown(part, 0, &(fsy_image){target->width, target->height}),
                .fetches = 30,
            });
    gpu_release(gpu, &boundaries);
}
