#include "video/paint/weld.h"

#include "filter/filter.h"

#include <stdio.h>

enum { LINEDNESS_FETCHES = 100 };

static gpu_texture *find_tensors(gpu *gpu, const gpu_texture *picture, const char *defines,
                                 int node_size)
{
    gpu_texture *tensors =
        gpu_acquire(gpu, "structure tensors", divide_up(picture->width, node_size),
                    divide_up(picture->height, node_size), GPU_RGBA32F);
    gpu_run(gpu, &(gpu_pass){.shader = "paint/tensor",
                             .defines = defines,
                             .inputs = {{"picture", picture}},
                             .uniforms = {{"node_size", {node_size}}},
                             .target = tensors});
    return tensors;
}

gpu_texture *paint_key_tensors(gpu *gpu, const clip_picture *key, int node_size)
{
    return find_tensors(gpu, key->texture, alpha_defines(filter_alpha_of(key->channels)),
                        node_size);
}

void paint_measure_lines(gpu *gpu, const gpu_texture *tensors, const gpu_texture *to_luma,
                         gpu_texture *linedness)
{
    gpu_run(gpu, &(gpu_pass){.shader = "paint/linedness",
                             .inputs = {{"tensors", tensors, GPU_LINEAR}, {"to_luma", to_luma}},
                             .target = linedness,
                             .fetches = LINEDNESS_FETCHES});
    gpu_show_final(gpu, (gpu_view){"linedness", linedness, GPU_VIEW_COLOUR, 1});
}

void paint_weld(const tracker *tracker, const gpu_texture *voted, int channels, paint_seams seams,
                gpu_texture *target)
{
    gpu *gpu = tracker->gpu;
    int node_size = 1 << tracker->level;
    char defines[32];
    snprintf(defines, sizeof defines, "#define ALPHA %d", filter_alpha_of(channels));
    gpu_texture *tensors = find_tensors(gpu, voted, NULL, node_size);
    gpu_texture *directions = tracker_acquire(tracker, "directions", GPU_RGBA32F);
    gpu_run(gpu, &(gpu_pass){.shader = "paint/direction",
                             .inputs = {{"tensors", tensors, GPU_LINEAR},
                                        {"shown", seams.shown, GPU_LINEAR},
                                        {"linedness", seams.linedness, GPU_LINEAR}},
                             .uniforms = {{"spacing", {node_size > 1 ? 1.5 : 2.5}}},
                             .target = directions});
    gpu_run(gpu, &(gpu_pass){.shader = "paint/weld",
                             .defines = defines,
                             .inputs = {{"voted", voted, GPU_LINEAR},
                                        {"directions", directions, GPU_LINEAR}},
                             .uniforms = {{"node_size", {node_size}}},
                             .target = target,
                             .plain = seams.seamless});
    gpu_release(gpu, &tensors);
    gpu_release(gpu, &directions);
}
