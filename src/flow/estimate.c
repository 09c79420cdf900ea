#include "flow/flow.h"

#include "base/maths.h"

enum {
    PATCH_STRIDE = 4, /* as in shaders/flow/patches.glsl */
    PATCH_FETCHES = 64,
    CANDIDATES = 5,
    /* Frames up to this many pixels are too small to give up their finest level. */
    SMALL_FRAME_PIXELS = 320 * 240,
};

/* Of the Jacobi iteration's error, the share that a sweep leaves, for Chebyshev's weights. */
#define SPECTRAL_RADIUS 0.99

flow_settings flow_plan(fsy_preset preset, int width, int height)
{
    int halvings = width * height > SMALL_FRAME_PIXELS;
    if (preset == FSY_PRESET_FAST)
        return (flow_settings){halvings, halvings, .descents = 2, .warps = 1, .relaxations = 6};
    if (preset == FSY_PRESET_BEST)
        return (flow_settings){0, 0, .descents = 4, .warps = 4, .relaxations = 12};
    return (flow_settings){halvings, 0, .descents = 2, .warps = 2, .relaxations = 8};
}

/* Matches patches, starting from the flow of the next coarser level, and spreads their motion. */
static void match(gpu *gpu, const flow_level *from, const flow_level *to, const gpu_texture *coarse,
                  int descents, gpu_texture *flow)
{
    gpu_texture *patches = gpu_acquire(gpu, "flow patches", divide_up(flow->width, PATCH_STRIDE),
                                       divide_up(flow->height, PATCH_STRIDE), GPU_RG32F);
    gpu_run(gpu, &(gpu_pass){.shader = "flow/search",
                             .inputs = {{"from", from->slopes},
                                        {"to", to->grey, GPU_LINEAR},
                                        {"coarse", coarse}},
                             .uniforms = {{"descents", {descents}}},
                             .target = patches,
                             .fetches = PATCH_FETCHES * (CANDIDATES + descents)});
    gpu_run(gpu, &(gpu_pass){.shader = "flow/densify",
                             .inputs = {{"from", from->grey},
                                        {"to", to->grey, GPU_LINEAR},
                                        {"patches", patches}},
                             .target = flow});
    gpu_release(gpu, &patches);
}

static void enlarge(gpu *gpu, const flow_level *from, const flow_level *to,
                    const gpu_texture *coarse, gpu_texture *flow)
{
    gpu_run(gpu, &(gpu_pass){.shader = "flow/enlarge",
                             .inputs = {{"from", from->grey},
                                        {"to", to->grey, GPU_LINEAR},
                                        {"coarse", coarse, GPU_LINEAR}},
                             .target = flow});
}

static void relax(gpu *gpu, const gpu_texture *matrix, const gpu_texture *links, int sweeps,
                  gpu_pair *flow)
{
    const double squared = SPECTRAL_RADIUS * SPECTRAL_RADIUS;
    double momentum = 1;
    for (int sweep = 0; sweep < sweeps; sweep++) {
        gpu_run(gpu, &(gpu_pass){
                         .shader = "flow/relax",
                         .inputs = {{"flow", flow->front}, {"matrix", matrix}, {"links", links}},
                         .uniforms = {{"momentum", {momentum}}},
                         .target = flow->back,
                     });
        gpu_swap(flow);
        momentum = sweep == 0 ? 2 / (2 - squared) : 4 / (4 - squared * momentum);
    }
}

static void refine(gpu *gpu, const flow_level *from, const flow_level *to, int warps, int sweeps,
                   gpu_pair *flow)
{
    int width = flow->front->width, height = flow->front->height;
    gpu_texture *matrix = gpu_acquire(gpu, "flow matrix", width, height, GPU_RGBA32F);
    gpu_texture *links = gpu_acquire(gpu, "flow links", width, height, GPU_RGBA32F);
    for (int warp = 0; warp < warps; warp++) {
        gpu_run(gpu, &(gpu_pass){.shader = "flow/linearise",
                                 .inputs = {{"from", from->slopes},
                                            {"to", to->slopes, GPU_LINEAR},
                                            {"flow", flow->front}},
                                 .target = matrix,
                                 .second_target = links});
        relax(gpu, matrix, links, sweeps, flow);
    }
    gpu_release(gpu, &matrix);
    gpu_release(gpu, &links);
}

/* Takes over `coarse`, and returns the flow at this level. */
static gpu_texture *estimate_level(gpu *gpu, const flow_pyramid *first, const flow_pyramid *second,
                                   int level, const flow_settings *settings, gpu_texture *coarse)
{
    const flow_level *from = &first->levels[level], *to = &second->levels[level];
    bool is_searched = level >= settings->finest_searched || level == first->level_count - 1;
    gpu_pair flow =
        gpu_acquire_pair(gpu, "flow", from->grey->width, from->grey->height, GPU_RGBA32F);
    if (is_searched)
        match(gpu, from, to, coarse, settings->descents, flow.front);
    else
        enlarge(gpu, from, to, coarse, flow.front);
    if (level >= settings->finest_refined)
        refine(gpu, from, to, is_searched ? settings->warps : 1, settings->relaxations, &flow);
    gpu_release(gpu, &coarse);
    gpu_release(gpu, &flow.back);
    return flow.front;
}

gpu_texture *flow_estimate(gpu *gpu, const flow_pyramid *from, const flow_pyramid *to,
                           const flow_settings *settings)
{
    gpu_begin_group(gpu, "flow");
    gpu_texture *flow = gpu_acquire(gpu, "no motion", 1, 1, GPU_RGBA32F);
    gpu_clear(gpu, flow);
    for (int level = from->level_count - 1; level >= 0; level--)
        flow = estimate_level(gpu, from, to, level, settings, flow);
    gpu_end_group(gpu);
    return flow;
}

gpu_texture *flow_invert(gpu *gpu, const gpu_texture *flow)
{
    gpu_texture *inverse = gpu_acquire(gpu, "inverse flow", flow->width, flow->height, GPU_RG32F);
    gpu_run(gpu, &(gpu_pass){
                     .shader = "flow/invert",
                     .inputs = {{"flow", flow, GPU_LINEAR}},
                     .target = inverse,
                 });
    return inverse;
}

gpu_texture *flow_occlusion(gpu *gpu, const gpu_texture *flow, const gpu_texture *reverse)
{
    gpu_texture *occlusion = gpu_acquire(gpu, "occlusion", flow->width, flow->height, GPU_R8);
    gpu_run(gpu, &(gpu_pass){.shader = "flow/occlusion",
                             .inputs = {{"flow", flow}, {"reverse", reverse, GPU_LINEAR}},
                             .target = occlusion});
    return occlusion;
}
