#include "synth/metric.h"

static void define_layers(text *defines, const char *side, const feature_layout *layout)
{
    int layers = layout_layers(layout);
    text_append(defines, "#define %s_LAYERS %d\n#define EACH_%s_LAYER(X)", side, layers, side);
    for (int layer = 0; layer < layers && layout->channel_count > 0; layer++)
        text_append(defines, " X(%d)", layer);
    text_append(defines, "\n");
}

void metric_define(text *defines, const feature_layout *source, const feature_layout *target)
{
    define_layers(defines, "SOURCE", source);
    define_layers(defines, "TARGET", target);
    text_append(defines, "#define CHANNEL_COUNT %d\n", source->channel_count);
    text_append(defines, "#define CHANNELS(STYLE, GUIDE, MODULATED)");
    for (int i = 0; i < source->channel_count; i++) {
        const packed_channel *channel = &source->channels[i];
        const char *depth = glsl_depth_name(channel->depth);
        int style = i - source->guide_channel_count;
        if (style >= 0)
            text_append(defines, " STYLE(%d, %d, %d, %s)", i, style, channel->offset, depth);
        else if (target->modulators[i] < 0)
            text_append(defines, " GUIDE(%d, %d, %s)", i, channel->offset, depth);
        else
            text_append(defines, " MODULATED(%d, %d, %s, %d)", i, channel->offset, depth,
                        target->channels[target->modulators[i]].offset);
    }
    text_append(defines, "\n");
}

/* As in packing.glsl. */
static float full_scale(const packed_channel *channel)
{
    if (channel->depth == FSY_U8)
        return channel->offset % 2 == 0 ? 255.0f : 65280.0f;
    return channel->depth == FSY_U16 ? 65535.0f : 1.0f;
}

void metric_weights(float weights[MAX_METRIC_WEIGHTS], const feature_layout *source,
                    const synth_settings *settings, float style_share)
{
    for (int i = 0; i < source->channel_count; i++) {
        int style = i - source->guide_channel_count;
        float weight =
            style >= 0 ? settings->style_weights[style] * style_share : settings->guide_weights[i];
        float to_grey_levels = 255.0f / full_scale(&source->channels[i]);
        weights[i] = weight * to_grey_levels * to_grey_levels;
    }
}
