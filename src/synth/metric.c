#include "synth/metric.h"

static void define_layers(text *defines, const char *side, const feature_layout *layout)
{
    int layers = layout_layers(layout);
    text_append(defines, "#define %s_LAYERS %d\n#define EACH_%s_LAYER(X)", side, layers, side);
    for (int layer = 0; layer < layers && layout->channel_count > 0; layer++)
        text_append(defines, " X(%d)", layer);
    text_append(defines, "\n");
}

#define UNMODULATED (-1)
#define STYLE (-2)

/* Channels that are scaled alike are summed first, which saves a multiplication for each. */
typedef struct groups {
    int count;
    float *weights;
    int scalers[MAX_METRIC_WEIGHTS]; /* STYLE, UNMODULATED, or the offset of a modulation */
} groups;

static int group_for(groups *groups, float weight, int scaler)
{
    for (int i = 0; i < groups->count; i++)
        if (groups->weights[i] == weight && groups->scalers[i] == scaler)
            return i;
    groups->weights[groups->count] = weight;
    groups->scalers[groups->count] = scaler;
    return groups->count++;
}

static void define_groups(text *defines, const groups *groups)
{
    text_append(defines, "#define GROUP_COUNT %d\n#define GROUPS(STYLE, GUIDE, MODULATED)",
                groups->count);
    for (int i = 0; i < groups->count; i++) {
        if (groups->scalers[i] >= 0)
            text_append(defines, " MODULATED(%d, %d)", i, groups->scalers[i]);
        else
            text_append(defines, " %s(%d)", groups->scalers[i] == STYLE ? "STYLE" : "GUIDE", i);
    }
    text_append(defines, "\n");
}

void metric_define(text *defines, float weights[MAX_METRIC_WEIGHTS], const feature_layout *source,
                   const feature_layout *target, const synth_settings *settings, float style_share)
{
    define_layers(defines, "SOURCE", source);
    define_layers(defines, "TARGET", target);
    groups groups = {0};
    groups.weights = weights;
    text_append(defines, "#define CHANNELS(STYLE, GUIDE)");
    for (int i = 0; i < source->channel_count; i++) {
        const packed_channel *channel = &source->channels[i];
        const char *depth = glsl_depth_name(channel->depth);
        float to_grey_levels = 255.0f / channel_full_scale(channel);
        float scale = to_grey_levels * to_grey_levels;
        int style = i - source->guide_channel_count;
        if (style >= 0) {
            int group =
                group_for(&groups, settings->style_weights[style] * style_share * scale, STYLE);
            text_append(defines, " STYLE(%d, %d, %d, %s)", group, style, channel->offset, depth);
        } else {
            int modulator = target->modulators[i];
            int scaler = modulator < 0 ? UNMODULATED : target->channels[modulator].offset;
            int group = group_for(&groups, settings->guide_weights[i] * scale, scaler);
            text_append(defines, " GUIDE(%d, %d, %s)", group, channel->offset, depth);
        }
    }
    text_append(defines, "\n");
    define_groups(defines, &groups);
}
