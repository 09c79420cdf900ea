#include "video/roto/edge.h"

#include "filter/filter.h"

#include <math.h>

#define SIGMAS_IN_FEATHER 4 /* so the edge goes from 2% to 98% over the feather's width */

/* A ring stands in for a disc once nothing is thinner than its radius, so the radii can double. */
void roto_dilate(gpu *gpu, gpu_texture **matte, int component, float radius)
{
    float left = fabsf(radius), done = 0;
    while (left > 0) {
        float ring = fminf(left, done + 1);
        gpu_pass pass = {.shader = "roto/dilate",
                         .inputs = {{"matte", *matte, GPU_LINEAR}},
                         .uniforms = {{"opacity"}, {"radius", {ring}}},
                         .target = gpu_acquire_like(gpu, "matte", *matte, (*matte)->format),
                         .fetches = 17};
        pass.uniforms[0].value[component] = radius < 0 ? -1 : 1;
        gpu_run(gpu, &pass);
        gpu_release(gpu, matte);
        *matte = pass.target;
        left -= ring;
        done += ring;
    }
}

void roto_shape_edge(gpu *gpu, const fsy_video_params *params, gpu_texture **matte)
{
    roto_dilate(gpu, matte, 3, (float)params->matte_grow);
    if (params->feather <= 0)
        return;
    gpu_texture *sharp = *matte;
    *matte = gpu_acquire_like(gpu, "matte", sharp, sharp->format);
    filter_blur(gpu, sharp, FILTER_NO_ALPHA, params->feather / SIGMAS_IN_FEATHER, *matte);
    gpu_release(gpu, &sharp);
}
