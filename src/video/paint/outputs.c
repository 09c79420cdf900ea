#include "video/paint/outputs.h"

#include "clip/curve.h"
#include "filter/filter.h"

enum { COVERAGE_ZONES = 8, ZONE_SAMPLES = PAINT_COVERAGE_SAMPLES / COVERAGE_ZONES }; /* a side */

static void keep_if_wanted(const clip *clip, fsy_pass pass, clip_picture picture,
                           clip_outputs *outputs)
{
    if (clip->params.passes & FSY_PASS_BIT(pass))
        outputs->passes[pass] = picture;
    else
        gpu_release(clip->gpu, &picture.texture);
}

static void fill_nnf_passes(const clip *clip, paint_view earlier, paint_view later,
                            const gpu_texture *choice, int node_size, clip_outputs *outputs)
{
    clip_picture map = {clip_acquire(clip, "ST map", GPU_RGBA32F), 3, FSY_F32};
    clip_picture trust = {clip_acquire(clip, "trust pass", GPU_R8), 1};
    gpu_run(clip->gpu, &(gpu_pass){.shader = "paint/st_map_pass",
                                   .inputs = {{"nnf", earlier.nnf},
                                              {"tracked", earlier.tracked, GPU_LINEAR},
                                              {"later_nnf", later.nnf},
                                              {"later_tracked", later.tracked, GPU_LINEAR},
                                              {"choice", choice}},
                                   .uniforms = {{"node_size", {node_size}}},
                                   .target = map.texture,
                                   .second_target = trust.texture});
    keep_if_wanted(clip, FSY_PASS_STMAP, map, outputs);
    keep_if_wanted(clip, FSY_PASS_TRUST, trust, outputs);
}

void paint_fill_passes(const clip *clip, paint_view earlier, paint_view later,
                       const gpu_texture *choice, int node_size, clip_outputs *outputs)
{
    gpu *gpu = clip->gpu;
    int alpha =
        outputs->result.texture ? filter_alpha_of(outputs->result.channels) : FILTER_NO_ALPHA;
    outputs->coverage =
        gpu_acquire(gpu, "untracked share", COVERAGE_ZONES, COVERAGE_ZONES, GPU_R32F);
    gpu_run(gpu, &(gpu_pass){.shader = "paint/untracked_share",
                             .defines = alpha_defines(alpha),
                             .inputs = {{"error", earlier.error},
                                        {"later_error", later.error},
                                        {alpha == FILTER_NO_ALPHA ? NULL : "painted",
                                         outputs->result.texture}},
                             .uniforms = {{"zones", {COVERAGE_ZONES}}, {"samples", {ZONE_SAMPLES}}},
                             .target = outputs->coverage});
    if (clip->params.passes & PAINT_NNF_PASSES)
        fill_nnf_passes(clip, earlier, later, choice, node_size, outputs);
    if (!(clip->params.passes & FSY_PASS_BIT(FSY_PASS_ERROR)))
        return;
    outputs->passes[FSY_PASS_ERROR] = (clip_picture){clip_acquire(clip, "error pass", GPU_R8), 1};
    gpu_run(gpu, &(gpu_pass){.shader = "paint/error_pass",
                             .inputs = {{"error", earlier.error},
                                        {"later_error", later.error},
                                        {"choice", choice}},
                             .target = outputs->passes[FSY_PASS_ERROR].texture});
}

gpu_texture *paint_keep_luma(const clip *clip, clip_picture painted, const clip_frame *frame,
                             int step)
{
    gpu_texture *kept = clip_acquire(clip, "colourised", painted.texture->format);
    /* The frame's `colour` is over black, and so too dark where it is partly clear. */
    fsy_request request = {FSY_INPUT_FRAME, frame->number, .step = step};
    clip_picture filmed = frame->has_alpha ? clip_read_picture(clip, request, "footage")
                                           : (clip_picture){frame->colour, 3};
    gpu_texture *lit = clip_frame_for_relighting(clip, filmed.texture, filmed.channels);
    gpu_run(clip->gpu, &(gpu_pass){.shader = "clip/keep_luma",
                                   .inputs = {{"painted", painted.texture},
                                              {"frame", lit ? lit : filmed.texture}},
                                   .uniforms = {{"is_grey", {painted.channels < 3}},
                                                {"is_bounded", {painted.depth != FSY_F32}},
                                                {"frame_channels", {filmed.channels}}},
                                   .target = kept});
    gpu_release(clip->gpu, &lit);
    if (frame->has_alpha)
        gpu_release(clip->gpu, &filmed.texture);
    return kept;
}

/* Each pixel shows itself, with full trust and no error. */
static void fill_key_passes(const clip *clip, clip_outputs *outputs)
{
    gpu *gpu = clip->gpu;
    gpu_texture *zeros = clip_acquire(clip, "zeros", GPU_R8);
    gpu_texture *offsets = gpu_acquire(gpu, "key offsets", 1, 1, GPU_RGBA32F);
    gpu_clear(gpu, zeros);
    gpu_write(gpu, offsets, (const float[]){0, 0, 1, 0});
    paint_view view = {NULL, zeros, offsets, offsets};
    paint_fill_passes(clip, view, view, zeros, 1, outputs);
    gpu_release(gpu, &zeros);
    gpu_release(gpu, &offsets);
}

void paint_emit_key(const clip *clip, const clip_key *key, clip_outputs *outputs)
{
    if (clip->params.passes)
        fill_key_passes(clip, outputs);
    if (!clip->params.keeps_luma)
        return;
    clip_frame frame = clip_read_frame(clip, key->number, 1);
    if (frame.colour)
        outputs->result.texture = paint_keep_luma(clip, key->picture, &frame, 1);
    clip_frame_release(clip->gpu, &frame);
}
