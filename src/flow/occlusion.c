/* Inverting a flow, and the forward-backward check. */
#include "flow/flow.h"

gpu_texture *flow_invert(gpu *gpu, const gpu_texture *flow)
{
    gpu_texture *inverse = gpu_acquire_like(gpu, "inverse flow", flow, GPU_RG32F);
    gpu_run(gpu, &(gpu_pass){
                     .shader = "flow/invert",
                     .inputs = {{"flow", flow, GPU_LINEAR}},
                     .target = inverse,
                 });
    return inverse;
}

gpu_texture *flow_occlusion(gpu *gpu, const gpu_texture *flow, const gpu_texture *reverse,
                            int level)
{
    gpu_texture *occlusion = gpu_acquire_like(gpu, "occlusion", flow, GPU_R8);
    gpu_run(gpu, &(gpu_pass){.shader = "flow/occlusion",
                             .inputs = {{"flow", flow}, {"reverse", reverse, GPU_LINEAR}},
                             .uniforms = {{"level", {level}}},
                             .target = occlusion});
    return occlusion;
}
