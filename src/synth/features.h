/* Style, guides and modulation packed into as few texels as their depths allow. */
#ifndef SYNTH_FEATURES_H
#define SYNTH_FEATURES_H

#include "base/text.h"
#include "synth/synth.h"

#define MAX_PACKED_CHANNELS (2 * FSY_MAX_GUIDE_CHANNELS)

typedef struct packed_channel {
    const gpu_texture *texture;
    int component;
    fsy_depth depth;
    int offset; /* in bytes, across the layers */
} packed_channel;

/* Guides come first, so that they have the same offsets in a source and a target. After them a
 * source has its style, and a target its modulation. */
typedef struct feature_layout {
    packed_channel channels[MAX_PACKED_CHANNELS];
    int channel_count, guide_channel_count;
    int modulators[FSY_MAX_GUIDE_CHANNELS]; /* the channel that scales each guide channel, or -1 */
    int bytes;
} feature_layout;

feature_layout layout_of_source(const synth_example *example);
feature_layout layout_of_target(const synth_example *example, const synth_target *target);
int layout_layers(const feature_layout *layout);

/* Level 0 is packed from the layout's textures; the others are made when first asked for. */
typedef struct feature_pyramid {
    const char *label;
    gpu_texture *levels[SYNTH_MAX_LEVELS + 1];
} feature_pyramid;

feature_pyramid pyramid_create(gpu *gpu, const char *label, const feature_layout *layout, int width,
                               int height);
const gpu_texture *pyramid_level(gpu *gpu, feature_pyramid *pyramid, int level);
void pyramid_release(gpu *gpu, feature_pyramid *pyramid);

static inline int side_at_level(int side, int level)
{
    return ((side - 1) >> level) + 1;
}

/* The defines and the `weights` uniform of shaders/synth/error.glsl. */
typedef struct error_metric {
    text defines;
    float weights[FSY_MAX_STYLE_CHANNELS + FSY_MAX_GUIDE_CHANNELS];
    int fetches; /* for one tap of the source */
} error_metric;

error_metric metric_create(const feature_layout *source, const feature_layout *target,
                           const synth_settings *settings);

#endif
