/* Filters of one pass. */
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

const char *alpha_defines(int alpha)
{
    static const char *const defines[] = {"#define ALPHA 0\n", "#define ALPHA 1\n",
                                          "#define ALPHA 2\n", "#define ALPHA 3\n"};
    return alpha == FILTER_NO_ALPHA ? NULL : defines[alpha];
}

gpu_format format_before(const gpu_texture *target, int alpha)
{
    gpu_format format = target->format;
    if (alpha <= 0 && (format == GPU_R8 || format == GPU_R16 || format == GPU_R32F))
        return GPU_R32F;
    return alpha <= 1 && format == GPU_RG32F ? GPU_RG32F : GPU_RGBA32F;
}
