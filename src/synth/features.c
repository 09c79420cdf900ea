#include "synth/features.h"

#include "base/image.h"
#include "base/maths.h"

#define LAYER_BYTES 16

static const char *const depth_names[] = {[FSY_U8] = "U8", [FSY_U16] = "U16", [FSY_F32] = "F32"};

static void add_plane(feature_layout *layout, synth_plane plane)
{
    for (int component = 0; component < plane.channels; component++)
        layout->channels[layout->channel_count++] =
            (packed_channel){plane.texture, component, plane.depth, 0};
}

/* The widest first, so that none needs padding. */
static void place_channels(feature_layout *layout, int first)
{
    for (int depth = FSY_F32; depth >= FSY_U8; depth--) {
        int size = (int)depth_bytes((fsy_depth)depth);
        for (int i = first; i < layout->channel_count; i++) {
            if ((int)layout->channels[i].depth != depth)
                continue;
            layout->channels[i].offset = divide_up(layout->bytes, size) * size;
            layout->bytes = layout->channels[i].offset + size;
        }
    }
}

static feature_layout layout_of_guides(const synth_example *example, const synth_target *target)
{
    feature_layout layout = {0};
    for (int i = 0; i < example->guide_count; i++) {
        synth_plane plane = example->guides[i];
        plane.texture = target ? target->guides[i] : plane.texture;
        add_plane(&layout, plane);
    }
    layout.guide_channel_count = layout.channel_count;
    place_channels(&layout, 0);
    return layout;
}

feature_layout layout_of_source(const synth_example *example)
{
    feature_layout layout = layout_of_guides(example, NULL);
    for (int i = 0; i < SYNTH_STYLE_PLANES; i++)
        add_plane(&layout, example->style[i]);
    place_channels(&layout, layout.guide_channel_count);
    return layout;
}

/* Guides that share a modulation texture share its bytes. */
static int find_or_add_modulation(feature_layout *layout, synth_plane plane)
{
    for (int i = layout->guide_channel_count; i + plane.channels <= layout->channel_count; i++) {
        const packed_channel *last = &layout->channels[i + plane.channels - 1];
        if (last->texture == plane.texture && last->component == plane.channels - 1)
            return i;
    }
    plane.depth = FSY_U8;
    add_plane(layout, plane);
    return layout->channel_count - plane.channels;
}

feature_layout layout_of_target(const synth_example *example, const synth_target *target)
{
    feature_layout layout = layout_of_guides(example, target);
    int *modulator = layout.modulators;
    for (int i = 0; i < example->guide_count; i++) {
        synth_plane modulation = target->modulation[i];
        int first = modulation.texture ? find_or_add_modulation(&layout, modulation) : -1;
        for (int component = 0; component < example->guides[i].channels; component++)
            *modulator++ = first >= 0 && modulation.channels > 1 ? first + component : first;
    }
    place_channels(&layout, layout.guide_channel_count);
    return layout;
}

int layout_layers(const feature_layout *layout)
{
    return max_int(divide_up(layout->bytes, LAYER_BYTES), 1);
}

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
                        channel->offset % LAYER_BYTES, depth_names[channel->depth]);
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

feature_pyramid pyramid_create(gpu *gpu, const char *label, const feature_layout *layout, int width,
                               int height)
{
    int layers = layout_layers(layout);
    gpu_format format = layout->bytes <= 4   ? GPU_R32UI
                        : layout->bytes <= 8 ? GPU_RG32UI
                                             : GPU_RGBA32UI;
    gpu_texture *packed =
        gpu_acquire_array(gpu, label, width, height, layers > 1 ? layers : 0, format);
    for (int layer = 0; layer < layers; layer++)
        pack_layer(gpu, layout, packed, layer);
    return (feature_pyramid){label, {packed}};
}

const gpu_texture *pyramid_level(gpu *gpu, feature_pyramid *pyramid, int level)
{
    for (int coarser = 1; coarser <= level; coarser++) {
        if (pyramid->levels[coarser])
            continue;
        const gpu_texture *finer = pyramid->levels[coarser - 1];
        pyramid->levels[coarser] =
            gpu_acquire_array(gpu, pyramid->label, side_at_level(finer->width, 1),
                              side_at_level(finer->height, 1), finer->layers, finer->format);
        for (int layer = 0; layer < max_int(finer->layers, 1); layer++)
            gpu_run(gpu, &(gpu_pass){
                             .shader = "synth/pyramid",
                             .defines = finer->layers ? "#define LAYERED" : "",
                             .inputs = {{"finer", finer}},
                             .uniforms = {{"layer", {layer}}},
                             .target = pyramid->levels[coarser],
                             .layer = layer,
                         });
    }
    return pyramid->levels[level];
}

void pyramid_release(gpu *gpu, feature_pyramid *pyramid)
{
    for (int level = 0; level < COUNT_OF(pyramid->levels); level++)
        gpu_release(gpu, &pyramid->levels[level]);
}

/* Weights apply to differences on a 0..255 scale, whatever full_scale() in packing.glsl is. */
static float weight_for_packed(float weight, const packed_channel *channel)
{
    float full_scale = channel->depth == FSY_F32   ? 1.0f
                       : channel->depth == FSY_U16 ? 65535.0f
                       : channel->offset % 2 == 0  ? 255.0f
                                                   : 65280.0f;
    return weight * (255.0f / full_scale) * (255.0f / full_scale);
}

static void define_layers(text *defines, const char *side, int layers)
{
    text_append(defines, "#define %s_LAYERS %d\n#define EACH_%s_LAYER(X)", side, layers, side);
    for (int layer = 0; layer < layers; layer++)
        text_append(defines, " X(%d)", layer);
    text_append(defines, "\n");
}

error_metric metric_create(const feature_layout *source, const feature_layout *target,
                           const synth_settings *settings)
{
    error_metric metric = {.fetches = layout_layers(source)};
    text *defines = &metric.defines;
    define_layers(defines, "SOURCE", layout_layers(source));
    define_layers(defines, "TARGET", layout_layers(target));
    text_append(defines, "#define STYLE_PLANES %d\n#define CHANNEL_COUNT %d\n",
                divide_up(source->channel_count - source->guide_channel_count, 4),
                source->channel_count);
    text_append(defines, "#define CHANNELS(STYLE, GUIDE, MODULATED)");
    for (int i = 0; i < source->channel_count; i++) {
        const packed_channel *channel = &source->channels[i];
        const char *depth = depth_names[channel->depth];
        int style = i - source->guide_channel_count;
        float weight = style >= 0 ? settings->style_weights[style] : settings->guide_weights[i];
        metric.weights[i] = weight_for_packed(weight, channel);
        if (style >= 0)
            text_append(defines, " STYLE(%d, %d, %d, %s)", i, style, channel->offset, depth);
        else if (target->modulators[i] < 0)
            text_append(defines, " GUIDE(%d, %d, %s)", i, channel->offset, depth);
        else
            text_append(defines, " MODULATED(%d, %d, %s, %d)", i, channel->offset, depth,
                        target->channels[target->modulators[i]].offset);
    }
    text_append(defines, "\n");
    return metric;
}
