#include "video/paint/blend.h"

#include "base/maths.h"
#include "filter/filter.h"
#include "video/paint/poisson.h"

#include <math.h>

enum {
    STATISTIC_COUNT = 4, /* this and the next as in shaders/paint/statistics.glsl */
    STATISTIC_CELLS = 16,
    FADE_FRAMES = 3,
};

/* As shares of the frame's longer side, so that a larger frame gives the same picture. */
#define REGION_SHARE (1.0 / 24) /* the regions that change sides together */
#define DETAIL_SHARE (1.0 / 80) /* what is finer than this comes from the chosen side alone */

static double fraction(const paint_blend *blend)
{
    return (double)blend->index / blend->length;
}

static double longer_side(const gpu_texture *texture)
{
    return max_int(texture->width, texture->height);
}

static gpu_texture *acquire_like(gpu *gpu, const char *label, const gpu_texture *other,
                                 gpu_format format)
{
    return gpu_acquire(gpu, label, other->width, other->height, format);
}

void paint_choose(gpu *gpu, const paint_blend *blend, const gpu_texture *motion, int node_size,
                  gpu_texture **choice)
{
    /* A pixel fades over in equal steps, and must start in time to arrive with the later key. */
    double fade = 1.0 / min_int(FADE_FRAMES, divide_up(blend->length, FADE_FRAMES));
    double least = 1 - fade * (blend->length - blend->index);
    gpu_texture *next = acquire_like(gpu, "blend choice", *choice, GPU_R8);
    gpu_run(gpu, &(gpu_pass){
                     .shader = "paint/choose",
                     .inputs = {{"earlier_error", blend->earlier.error, GPU_LINEAR},
                                {"later_error", blend->later.error, GPU_LINEAR},
                                {"previous", *choice, GPU_LINEAR},
                                {"motion", motion}},
                     .uniforms = {{"fraction", {fraction(blend)}},
                                  {"fade", {fade}},
                                  {"node_size", {node_size}},
                                  {"least", {least}},
                                  {"region", {fmax(1, REGION_SHARE * longer_side(next))}}},
                     .target = next,
                 });
    gpu_release(gpu, choice);
    *choice = next;
}

/* A pass that includes shaders/paint/sides.glsl, with at most one input and uniform of its own. */
static gpu_pass sides_pass(const char *shader, const paint_blend *blend, const gpu_texture *choice,
                           gpu_input input, gpu_uniform uniform, gpu_texture *target)
{
    return (gpu_pass){
        .shader = shader,
        .inputs = {{"earlier", blend->earlier.image},
                   {"later", blend->later.image},
                   {"choice", choice},
                   {"earlier_error", blend->earlier.error},
                   {"later_error", blend->later.error},
                   input},
        .uniforms = {{"alpha", {filter_alpha_of(blend->channels)}},
                     {"fraction", {fraction(blend)}},
                     uniform},
        .target = target,
    };
}

/* Two texels: the gain and offset that give the mix the mean and contrast of the mosaic. */
static gpu_texture *match_contrast(gpu *gpu, const paint_blend *blend, const gpu_texture *choice)
{
    gpu_texture *cells = gpu_acquire(gpu, "blend statistics", STATISTIC_COUNT * STATISTIC_CELLS,
                                     STATISTIC_CELLS, GPU_RGBA32F);
    gpu_texture *contrast = gpu_acquire(gpu, "blend contrast", 2, 1, GPU_RGBA32F);
    gpu_pass sample =
        sides_pass("paint/sample", blend, choice, (gpu_input){0}, (gpu_uniform){0}, cells);
    gpu_run(gpu, &sample);
    gpu_run(gpu, &(gpu_pass){.shader = "paint/contrast",
                             .inputs = {{"cells", cells}},
                             .uniforms = {{"alpha", {filter_alpha_of(blend->channels)}}},
                             .target = contrast});
    gpu_release(gpu, &cells);
    return contrast;
}

gpu_texture *paint_join(gpu *gpu, const paint_blend *blend, const gpu_texture *choice)
{
    double screening = pow(fmax(1, DETAIL_SHARE * longer_side(choice)), -2);
    gpu_texture *contrast = match_contrast(gpu, blend, choice);
    gpu_texture *source = acquire_like(gpu, "poisson source", choice, GPU_RGBA32F);
    gpu_pass seams = sides_pass("paint/seams", blend, choice, (gpu_input){"contrast", contrast},
                                (gpu_uniform){"screening", {screening}}, source);
    gpu_run(gpu, &seams);

    gpu_texture *correction = paint_solve_poisson(gpu, source, screening);
    gpu_texture *joined = acquire_like(gpu, "blend", choice, blend->earlier.image->format);
    gpu_pass join = sides_pass("paint/join", blend, choice, (gpu_input){"correction", correction},
                               (gpu_uniform){0}, joined);
    gpu_run(gpu, &join);

    gpu_release(gpu, &contrast);
    gpu_release(gpu, &source);
    gpu_release(gpu, &correction);
    return joined;
}
