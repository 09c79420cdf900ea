#include "clip/composite.h"

static clip_picture acquire_clear(const clip *clip, int channels, fsy_depth depth)
{
    gpu_texture *texture = clip_acquire(clip, "blank", gpu_format_for(depth, 4));
    gpu_clear(clip->gpu, texture);
    return (clip_picture){texture, channels, depth};
}

clip_outputs clip_blank_outputs(const clip *clip, int frame)
{
    const fsy_method_facts *facts = &clip->facts;
    clip_outputs outputs = {
        facts->results_like == FSY_INPUT_KEY
            ? acquire_clear(clip, facts->result_channels ? facts->result_channels : 4,
                            clip->video.key_depth)
            : clip_read_picture(clip, (fsy_request){facts->results_like, frame, .step = 1},
                                "unchanged")};
    const clip_picture shapes[] = {[FSY_PASS_ERROR] = {NULL, 1},
                                   [FSY_PASS_TRUST] = {NULL, 1},
                                   [FSY_PASS_STMAP] = {NULL, 3, FSY_F32},
                                   [FSY_PASS_LAYER] = {NULL, 4, outputs.result.depth}};
    for (int pass = 0; pass < COUNT_OF(shapes); pass++)
        if (clip->params.passes & FSY_PASS_BIT(pass))
            outputs.passes[pass] = acquire_clear(clip, shapes[pass].channels, shapes[pass].depth);
    return outputs;
}

static clip_picture run_over(const clip *clip, const clip_picture layers[3], const double base[4],
                             int channels)
{
    const clip_picture *paint = &layers[1];
    gpu_pass pass = {.shader = "clip/composite",
                     .inputs = {{"front"}, {"paint"}, {"background"}},
                     .uniforms = {{"channels"}, {"base", {base[0], base[1], base[2], base[3]}}},
                     .target = clip_acquire(clip, "composite", gpu_format_for(paint->depth, 4))};
    for (int i = 0; i < 3; i++) {
        pass.inputs[i].texture = layers[i].texture ? layers[i].texture : paint->texture;
        pass.uniforms[0].value[i] = layers[i].channels;
    }
    gpu_run(clip->gpu, &pass);
    return (clip_picture){pass.target, channels, paint->depth};
}

clip_picture clip_composite(const clip *clip, int frame, int step, bool is_blank,
                            clip_picture paint)
{
    const fsy_video_params *params = &clip->params;
    fsy_background kind = is_blank && params->unkeyed == FSY_UNKEYED_PASS ? FSY_BACKGROUND_FOOTAGE
                                                                          : params->background;
    if (!clip->composites || !paint.texture || (!params->has_front && kind == FSY_BACKGROUND_NONE))
        return (clip_picture){0};
    clip_picture layers[3] = {[1] = paint};
    if (params->has_front)
        layers[0] =
            clip_read_picture(clip, (fsy_request){FSY_INPUT_FRONT, frame, .step = step}, "front");
    if (kind == FSY_BACKGROUND_PICTURE)
        layers[2] = clip_read_picture(
            clip, (fsy_request){FSY_INPUT_BACKGROUND, frame, .step = step}, "background");
    if (kind == FSY_BACKGROUND_FOOTAGE)
        layers[2] = clip_read_on_curve(clip, (fsy_request){FSY_INPUT_FRAME, frame, .step = step},
                                       "background", curve_for_relighting(clip->video.frame_light));
    int key_channels = is_blank ? clip->video.key_channels : paint.channels;
    bool has_alpha = !clip->facts.results_are_opaque && key_channels > 0 && key_channels % 2 == 0;
    double base[4] = {[3] = !has_alpha};
    for (int c = 0; c < 3 && kind == FSY_BACKGROUND_COLOUR; c++)
        base[c] = (params->background_colour >> (16 - 8 * c) & 0xff) / 255.0;
    clip_picture made = run_over(clip, layers, base, 3 + has_alpha);
    gpu_release(clip->gpu, &layers[0].texture);
    gpu_release(clip->gpu, &layers[2].texture);
    return made;
}

static bool lacks(const clip *clip, const clip_outputs *outputs, fsy_pass pass)
{
    return clip->params.passes & FSY_PASS_BIT(pass) && !outputs->passes[pass].texture;
}

void clip_add_passes(const clip *clip, int frame, int step, clip_outputs *outputs)
{
    if (lacks(clip, outputs, FSY_PASS_LAYER) && outputs->result.texture)
        outputs->passes[FSY_PASS_LAYER] =
            run_over(clip, (const clip_picture[3]){[1] = outputs->result}, (const double[4]){0}, 4);
    if (lacks(clip, outputs, FSY_PASS_MATTE))
        outputs->passes[FSY_PASS_MATTE] =
            (clip_picture){clip_read_mask_bytes(clip, frame, step), 1};
}
