#include "synth/source.h"

#include <stdlib.h>

synth_source *synth_source_create(gpu *gpu, const synth_example *example)
{
    synth_source *source = malloc(sizeof *source);
    if (!source) {
        gpu_fail(gpu, FSY_OUT_OF_MEMORY, "out of memory for the example");
        return NULL;
    }
    const gpu_texture *style = example->style[0].texture;
    source->example = *example;
    source->layout = layout_of_source(example);
    source->excluded = pyramid_of_mask("excluded pixels", example->excluded.texture);
    for (int i = 0; i < SYNTH_STYLE_PLANES; i++)
        source->style[i] = pyramid_of_picture("style", example->style[i].texture);
    source->features =
        pyramid_of_features(gpu, "source features", &source->layout, style->width, style->height);
    if (gpu_status(gpu) == FSY_OK)
        return source;
    synth_source_destroy(gpu, source);
    return NULL;
}

void synth_source_destroy(gpu *gpu, synth_source *source)
{
    if (!source)
        return;
    pyramid_release(gpu, &source->features);
    pyramid_release(gpu, &source->excluded);
    for (int i = 0; i < SYNTH_STYLE_PLANES; i++)
        pyramid_release(gpu, &source->style[i]);
    free(source);
}

const gpu_texture *source_features(gpu *gpu, synth_source *source, int level)
{
    pyramid *features = &source->features;
    if (averaged_level(source, level) == 0)
        return pyramid_level(gpu, features, level);
    if (!features->owned[level]) {
        synth_example averaged = source->example;
        for (int i = 0; i < SYNTH_STYLE_PLANES; i++)
            averaged.style[i].texture = pyramid_level(gpu, &source->style[i], level);
        const gpu_texture *style = averaged.style[0].texture;
        feature_layout layout = layout_of_source(&averaged);
        features->owned[level] =
            pyramid_of_features(gpu, features->label, &layout, style->width, style->height)
                .owned[0];
    }
    return features->owned[level];
}
