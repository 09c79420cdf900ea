/* Frames as the estimator takes them: RGB over black. */
#include "flow/flow.h"

#include "filter/filter.h"

gpu_texture *flow_flatten(gpu *gpu, const char *label, const gpu_texture *picture, int channels,
                          fsy_depth depth)
{
    gpu_texture *flat = gpu_acquire_like(gpu, label, picture, gpu_format_for(depth, 4));
    gpu_run(gpu, &(gpu_pass){.shader = "flow/flatten",
                             .inputs = {{"frame", picture}},
                             .uniforms = {{"channels", {channels}}},
                             .target = flat});
    return flat;
}

gpu_texture *flow_upload_frame(gpu *gpu, const char *label, const fsy_image *frame,
                               transfer_curve curve)
{
    gpu_texture *stored = filter_upload_encoded(gpu, label, frame, curve_undivided(curve));
    bool is_over_black = curve.divides && frame->depth == FSY_F32 && frame->channels % 2 == 0;
    if (frame->channels == 3)
        return stored;
    gpu_texture *flat =
        flow_flatten(gpu, label, stored, frame->channels - is_over_black, frame->depth);
    gpu_release(gpu, &stored);
    return flat;
}
