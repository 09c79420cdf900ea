#include "synth/features.h"

#include "base/image.h"
#include "base/maths.h"

const char *glsl_depth_name(fsy_depth depth)
{
    return depth == FSY_U8 ? "U8" : depth == FSY_U16 ? "U16" : "F32";
}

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

float channel_full_scale(const packed_channel *channel)
{
    if (channel->depth == FSY_U8)
        return channel->offset % 2 == 0 ? 255.0f : 65280.0f;
    return channel->depth == FSY_U16 ? 65535.0f : 1.0f;
}
