#include "video/roto/matte.h"

#include "base/image.h"

/* The radii of shaders/roto/border.glsl and matte.glsl. */
enum { EDGE_PIXELS = 2, WINDOW_PIXELS = 3 };

gpu_pair roto_open_claims(const subject_scene *scene)
{
    gpu_pair claims =
        gpu_acquire_pair(scene->gpu, "claims", scene->width, scene->height, GPU_RG32F);
    gpu_clear(scene->gpu, claims.front);
    return claims;
}

/* The walk that has come the shorter and surer way has the larger share. */
static float share_of_later(const subject_facts *own, const subject_facts *later)
{
    if (!own->is_active || !later->is_active)
        return later->is_active;
    return own->distance > 0 ? own->distance / (own->distance + later->distance) : 0;
}

float roto_claim(const subject_scene *scene, gpu_pair *claims, int object,
                 const subject_tracker *tracker, const subject_facts *later)
{
    gpu *gpu = scene->gpu;
    float share = share_of_later(&tracker->facts, later);
    gpu_texture *joined = share > 0 ? subject_acquire(scene, "joined belief", GPU_R32F) : NULL;
    if (joined)
        gpu_run(gpu, &(gpu_pass){
                         .shader = "roto/join",
                         .inputs = {{"belief", tracker->belief}, {"later", tracker->later}},
                         .uniforms = {{"later_share", {share}}},
                         .target = joined,
                     });
    gpu_run(gpu, &(gpu_pass){
                     .shader = "roto/claim",
                     .inputs = {{"claims", claims->front},
                                {"belief", joined ? joined : tracker->belief}},
                     .uniforms = {{"label", {1 + object}}},
                     .target = claims->back,
                 });
    gpu_swap(claims);
    gpu_release(gpu, &joined);
    return (1 - share) * tracker->facts.doubt + share * later->doubt;
}

void roto_draw_matte(const subject_scene *scene, const gpu_texture *claims,
                     const roto_palette *palette, const gpu_texture *frame, gpu_texture *target)
{
    gpu *gpu = scene->gpu;
    rect box = subject_take_census(scene, claims, NULL).box;
    gpu_clear(gpu, target);
    if (box.width == 0)
        return;
    int scale = scene->scale;
    rect part = subject_grow(scene, box, EDGE_PIXELS);
    part = (rect){scale * part.x, scale * part.y, scale * part.width, scale * part.height};
    gpu_texture *borders = subject_acquire(scene, "borders", GPU_RGBA8);
    gpu_run(gpu, &(gpu_pass){
                     .shader = "roto/border",
                     .inputs = {{"claims", claims}},
                     .target = borders,
                     .part = subject_grow(scene, box, EDGE_PIXELS + WINDOW_PIXELS),
                     .fetches = 26,
                 });
    gpu_run(gpu,
            &(gpu_pass){
                .shader = "roto/matte",
                .inputs = {{"frame", frame}, {"borders", borders}, {"shrunk", scene->shrunk}},
                .uniforms = {{"colours", .array = palette->colours[0]}, {"scale", {scene->scale}}},
                .target = target,
                .part = rect_grown(part, 0, &(fsy_image){target->width, target->height}),
                .fetches = 30,
            });
    gpu_release(gpu, &borders);
}
