#include "video/paint/shock_filter.h"

#include "filter/filter.h"

#include <stdio.h>

/* In nodes, between the taps that smooth the structure tensor. */
#define TAP_SPACING 1.5
#define FULL_SIZE_TAP_SPACING 2.5

gpu_texture *paint_find_tensors(const tracker *tracker, const gpu_texture *picture,
                                const char *defines)
{
    gpu_texture *tensors = tracker_acquire(tracker, "structure tensors", GPU_RGBA32F);
    gpu_run(tracker->gpu, &(gpu_pass){.shader = "paint/structure_tensor",
                                      .defines = defines,
                                      .inputs = {{"picture", picture}},
                                      .uniforms = {{"node_size", {1 << tracker->level}}},
                                      .target = tensors});
    return tensors;
}

void paint_shock_filter(const tracker *tracker, const gpu_texture *voted, int channels,
                        paint_seams seams, gpu_texture *target)
{
    gpu *gpu = tracker->gpu;
    int node_size = 1 << tracker->level;
    char defines[32];
    snprintf(defines, sizeof defines, "#define ALPHA %d", filter_alpha_of(channels));
    gpu_texture *tensors = paint_find_tensors(tracker, voted, NULL);
    gpu_texture *directions = tracker_acquire(tracker, "directions", GPU_RGBA32F);
    gpu_run(gpu, &(gpu_pass){.shader = "paint/edge_direction",
                             .inputs = {{"tensors", tensors, GPU_LINEAR},
                                        {"nnf", seams.nnf, GPU_LINEAR},
                                        {"linedness", seams.linedness, GPU_LINEAR}},
                             .uniforms = {{"spacing",
                                           {node_size > 1 ? TAP_SPACING : FULL_SIZE_TAP_SPACING}}},
                             .target = directions});
    gpu_run(gpu, &(gpu_pass){.shader = "paint/shock_filter",
                             .defines = defines,
                             .inputs = {{"voted", voted, GPU_LINEAR},
                                        {"directions", directions, GPU_LINEAR}},
                             .uniforms = {{"node_size", {node_size}}},
                             .target = target,
                             .plain = seams.seamless});
    gpu_release(gpu, &tensors);
    gpu_release(gpu, &directions);
}
