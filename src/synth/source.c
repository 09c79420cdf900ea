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
    free(source);
}
