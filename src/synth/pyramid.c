#include "synth/pyramid.h"

#include "base/maths.h"
#include "base/text.h"

static int find_or_add_input(gpu_pass *pass, text *planes, const gpu_texture *texture)
{
    static const char *const names[GPU_MAX_INPUTS] = {
        "plane0", "plane1", "plane2",  "plane3",  "plane4",  "plane5",  "plane6",  "plane7",
        "plane8", "plane9", "plane10", "plane11", "plane12", "plane13", "plane14", "plane15"};
    int index = 0;
    while (pass->inputs[index].texture && pass->inputs[index].texture != texture)
        index++;
    if (!pass->inputs[index].texture) {
        pass->inputs[index] = (gpu_input){names[index], texture};
        text_append(planes, " X(%s)", names[index]);
    }
    return index;
}

static void pack_layer(gpu *gpu, const feature_layout *layout, gpu_texture *packed, int layer)
{
    gpu_pass pass = {.shader = "synth/pack", .target = packed, .layer = layer};
    text planes = {0}, defines = {0};
    text_append(&planes, "#define PLANES(X)");
    text_append(&defines, "#define CHANNELS(X)");
    for (int i = 0; i < layout->channel_count; i++) {
        const packed_channel *channel = &layout->channels[i];
        if (channel->offset / LAYER_BYTES == layer)
            text_append(&defines, " X(plane%d, %d, %d, %s)",
                        find_or_add_input(&pass, &planes, channel->texture), channel->component,
                        channel->offset % LAYER_BYTES, glsl_depth_name(channel->depth));
    }
    if (!planes.failed)
        text_append(&defines, "\n%s", planes.chars);
    if (planes.failed || defines.failed)
        gpu_fail(gpu, FSY_OUT_OF_MEMORY, "out of memory for a shader");
    pass.defines = defines.chars;
    gpu_run(gpu, &pass);
    text_free(&planes);
    text_free(&defines);
}

pyramid pyramid_of_features(gpu *gpu, const char *label, const feature_layout *layout, int width,
                            int height)
{
    if (layout->channel_count == 0)
        return (pyramid){0};
    int layers = layout_layers(layout);
    gpu_format format = layout->bytes <= 4   ? GPU_R32UI
                        : layout->bytes <= 8 ? GPU_RG32UI
                                             : GPU_RGBA32UI;
    gpu_texture *packed =
        gpu_acquire_array(gpu, label, width, height, layers > 1 ? layers : 0, format);
    for (int layer = 0; layer < layers; layer++)
        pack_layer(gpu, layout, packed, layer);
    return (pyramid){label, "synth/pyramid", packed, {packed}};
}

pyramid pyramid_of_mask(const char *label, const gpu_texture *mask)
{
    return (pyramid){label, "synth/mask_shrink", mask};
}

pyramid pyramid_of_picture(const char *label, const gpu_texture *picture)
{
    return (pyramid){label, "filter/halve_box", picture};
}

static gpu_texture *halve(gpu *gpu, const pyramid *pyramid, const gpu_texture *finer)
{
    gpu_texture *coarser =
        gpu_acquire_array(gpu, pyramid->label, side_at_level(finer->width, 1),
                          side_at_level(finer->height, 1), finer->layers, finer->format);
    for (int layer = 0; layer < max_int(finer->layers, 1); layer++)
        gpu_run(gpu, &(gpu_pass){
                         .shader = pyramid->shader,
                         .defines = finer->layers ? "#define LAYERED" : "",
                         .inputs = {{"finer", finer}},
                         .uniforms = {{"layer", {layer}}},
                         .target = coarser,
                         .layer = layer,
                     });
    return coarser;
}

const gpu_texture *pyramid_level(gpu *gpu, pyramid *pyramid, int level)
{
    const gpu_texture *texture = pyramid->finest;
    for (int coarser = 1; texture && coarser <= level; coarser++) {
        if (!pyramid->owned[coarser])
            pyramid->owned[coarser] = halve(gpu, pyramid, texture);
        texture = pyramid->owned[coarser];
    }
    return texture;
}

void pyramid_release(gpu *gpu, pyramid *pyramid)
{
    for (int level = 0; level < COUNT_OF(pyramid->owned); level++)
        gpu_release(gpu, &pyramid->owned[level]);
}
