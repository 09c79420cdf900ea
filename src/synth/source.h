#ifndef SYNTH_SOURCE_H
#define SYNTH_SOURCE_H

#include "synth/pyramid.h"

struct synth_source {
    synth_example example;
    feature_layout layout;
    pyramid features, excluded, style[SYNTH_STYLE_PLANES];
};

/* With guides, a coarse level is the style's every 2nd, 4th or 8th pixel, which keeps the contrast
 * of fine texture. Without them it is their average: the style must then carry the layout, and
 * thin lines would drop out between samples. */
static inline int averaged_level(const synth_source *source, int level)
{
    return source->example.guide_count == 0 ? level : 0;
}

const gpu_texture *source_features(gpu *gpu, synth_source *source, int level);

#endif
