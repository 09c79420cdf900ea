#include "video/roto/strokes.h"

#include "subject/geodesic.h"
#include "subject/refine.h"

#define REACH 5.0 /* over even colour, in units of subject_hand_unit() */

enum { GEODESIC_ROUNDS = 2 };

bool roto_has_strokes(const clip *clip, int frame, int step)
{
    fsy_image image;
    return clip->video.has_strokes && clip->facts.inputs & FSY_INPUT_BIT(FSY_INPUT_STROKES) &&
           clip_borrow(clip, (fsy_request){FSY_INPUT_STROKES, frame, .step = step}, &image);
}

void roto_apply_strokes(clip_picture strokes, const roto_palette *palette, int object,
                        const subject_scene *scene, subject_segmenter *segmenter)
{
    gpu *gpu = scene->gpu;
    gpu_pair costs =
        gpu_acquire_pair(gpu, "strokes' costs", scene->width, scene->height, GPU_RGBA32F);
    gpu_begin_group(gpu, "strokes");
    gpu_run(gpu, &(gpu_pass){.shader = "roto/stroke_costs",
                             .inputs = {{"strokes", strokes.texture}, {"colour", scene->colour}},
                             .uniforms = {{"channels", {strokes.channels}},
                                          {"scale", {scene->scale}},
                                          {"colours", .array = palette->colours[0]},
                                          {"count", {palette->count}},
                                          {"object", {object}}},
                             .target = costs.front,
                             .second_target = costs.back,
                             .fetches = 4 + scene->scale * scene->scale});
    gpu_pair distances = {
        subject_geodesic_distance(gpu, costs.front, SUBJECT_SUM_OF_COSTS, GEODESIC_ROUNDS),
        subject_geodesic_distance(gpu, costs.back, SUBJECT_SUM_OF_COSTS, GEODESIC_ROUNDS)};
    gpu_texture *last = segmenter->probability;
    segmenter->probability = subject_acquire(scene, "probability", last->format);
    gpu_run(gpu, &(gpu_pass){.shader = "roto/apply_strokes",
                             .inputs = {{"probability", last},
                                        {"to_adding", distances.front},
                                        {"to_taking", distances.back}},
                             .uniforms = {{"reach", {REACH * subject_hand_unit(scene)}}},
                             .target = segmenter->probability,
                             .second_target = segmenter->matches});
    subject_segmenter_take_key(segmenter, scene);
    gpu_end_group(gpu);
    gpu_release(gpu, &last);
    gpu_release_pair(gpu, &costs);
    gpu_release_pair(gpu, &distances);
}
