#include "video/roto/matte.h"

#include "base/image.h"
#include "subject/cells.h"

gpu_pair roto_start_labels(const subject_scene *scene)
{
    gpu_pair labels =
        gpu_acquire_pair(scene->gpu, "labels", scene->width, scene->height, GPU_RG32F);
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

float roto_assign(const subject_scene *scene, gpu_pair *labels, int object,
                  const subject_segmenter *segmenter, const subject_facts *later)
{
    gpu *gpu = scene->gpu;
    float share = share_of_later(&segmenter->facts, later);
    gpu_texture *joined = share > 0 ? subject_acquire(scene, "joined probability", GPU_R32F) : NULL;
    if (joined)
        gpu_run(gpu, &(gpu_pass){
                         .shader = "roto/blend_walks",
                         .inputs = {{"probability", segmenter->probability},
                                    {"later", segmenter->later}},
                         .uniforms = {{"later_share", {share}}},
                         .target = joined,
                     });
    gpu_run(gpu, &(gpu_pass){
                     .shader = "roto/assign",
                     .inputs = {{"labels", labels->front},
                                {"probability", joined ? joined : segmenter->probability}},
                     .uniforms = {{"label", {1 + object}}},
                     .target = labels->back,
                 });
    gpu_swap(labels);
    gpu_release(gpu, &joined);
    return (1 - share) * segmenter->facts.doubt + share * later->doubt;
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
