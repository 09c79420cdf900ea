/* Style, guides and modulation packed into as few texels as their depths allow. */
#ifndef SYNTH_FEATURES_H
#define SYNTH_FEATURES_H

#include "synth/synth.h"

#define LAYER_BYTES 16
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

/* As in shaders/synth/packing.glsl. */
float channel_full_scale(const packed_channel *channel);
const char *glsl_depth_name(fsy_depth depth);

#endif
