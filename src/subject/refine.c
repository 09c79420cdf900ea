#include "subject/refine.h"

#include "filter/filter.h"
#include "subject/cells.h"
#include "subject/segmenter.h"

#include <math.h>

#define LEAST_UNIT 2.0f /* pixels: a small frame is drawn on enlarged, but no more finely */

/* Lengths are in units of subject_hand_unit(). */
static const struct {
    float blur, radius; /* of the prior, and of the samples of colour */
    double prior_weight, bias;
    int rounds;
} SETTINGS[] = {
    [SUBJECT_ROUGH_OUTLINE] = {0.6f, 2.4f, 0.55, 0, 3},
    [SUBJECT_LASSO] = {1, 5.6f, 0.25, -0.8, 6},
};

float subject_hand_unit(const subject_scene *scene)
{
    return fmaxf((float)max_int(scene->width, scene->height) / 100, LEAST_UNIT);
}

gpu_texture *subject_refine(const subject_scene *scene, const gpu_texture *drawn,
                            subject_drawing drawing)
{
    gpu *gpu = scene->gpu;
    float unit = subject_hand_unit(scene), radius = SETTINGS[drawing].radius * unit;
    rect part = subject_grow(scene, subject_measure_area(scene, drawn, NULL).box, (int)radius);
    gpu_texture *blurred = subject_acquire(scene, "blurred drawing", GPU_R32F);
    gpu_texture *probability = subject_acquire(scene, "probability", GPU_R32F);
    gpu_pair odds = gpu_acquire_pair(gpu, "log odds", scene->width, scene->height, GPU_R32F);
    gpu_begin_group(gpu, "refine");
    filter_blur(gpu, drawn, FILTER_NO_ALPHA, SETTINGS[drawing].blur * unit, blurred);
    filter_copy(gpu, drawing == SUBJECT_LASSO ? drawn : blurred, probability);
    for (int round = 0; round < SETTINGS[drawing].rounds; round++) {
        gpu_run(gpu, &(gpu_pass){.shader = "subject/local_colours",
                                 .inputs = {{"colour", scene->colour},
                                            {"probability", probability},
                                            {"drawn", drawn},
                                            {"blurred", blurred}},
                                 .uniforms = {{"radius", {radius}},
                                              {"prior_weight", {SETTINGS[drawing].prior_weight}},
                                              {"bias", {SETTINGS[drawing].bias}},
                                              {"stays_inside", {drawing == SUBJECT_LASSO}}},
                                 .target = odds.front,
                                 .part = part,
                                 .fetches = 67});
        subject_smooth_odds(scene, odds, part, false, probability);
    }
    gpu_show_final(gpu, (gpu_view){"refined key", probability, GPU_VIEW_COLOUR, 1});
    gpu_end_group(gpu);
    gpu_release_pair(gpu, &odds);
    gpu_release(gpu, &blurred);
    return probability;
}
