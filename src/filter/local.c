/* Filters of one pass. */
#include "filter/components.h"
#include "filter/filter.h"

#include <math.h>

#define RADIANS_PER_DEGREE (3.14159265358979323846 / 180)

void filter_copy(gpu *gpu, const gpu_texture *source, gpu_texture *target)
{
    gpu_run(gpu,
            &(gpu_pass){.shader = "filter/copy", .inputs = {{"source", source}}, .target = target});
}

void filter_grey(gpu *gpu, const gpu_texture *source, gpu_texture *target)
{
    gpu_run(gpu,
            &(gpu_pass){.shader = "filter/grey", .inputs = {{"source", source}}, .target = target});
}

void filter_edges(gpu *gpu, const gpu_texture *source, int alpha, gpu_texture *target)
{
    gpu_run(gpu, &(gpu_pass){
                     .shader = "filter/edges",
                     .defines = alpha_defines(alpha),
                     .inputs = {{"source", source}},
                     .target = target,
                     .fetches = 9,
                 });
}

void filter_rotate(gpu *gpu, const gpu_texture *source, int alpha, float degrees,
                   gpu_texture *target)
{
    double angle = fmod(degrees, 360) * RADIANS_PER_DEGREE;
    double cosine = cos(angle), sine = sin(angle);
    if (fmod(degrees, 90) == 0) {
        cosine = round(cosine);
        sine = round(sine);
    }
    gpu_run(gpu, &(gpu_pass){
                     .shader = "filter/rotate",
                     .defines = alpha_defines(alpha),
                     .inputs = {{"source", source}},
                     .uniforms = {{"turn", {cosine, sine}},
                                  {"target_size", {target->width, target->height}}},
                     .target = target,
                     .fetches = 4,
                 });
}
