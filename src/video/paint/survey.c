#include "video/paint/survey.h"

#include "filter/filter.h"
#include "video/paint/shock_filter.h"

#include <stdlib.h>

enum { LINEDNESS_FETCHES = 100, SOFTNESS_FETCHES = 330 };

static paint_medium read_shares(gpu *gpu, const gpu_texture *softness)
{
    uint8_t(*cells)[4] = gpu_read_new(gpu, softness);
    int count = softness->width * softness->height;
    float shares[3];
    for (int channel = 0; channel < COUNT_OF(shares); channel++) {
        double sum = 0;
        for (int i = 0; cells && i < count; i++)
            sum += cells[i][channel];
        shares[channel] = (float)(sum / UINT8_MAX / count);
    }
    free(cells);
    return (paint_medium){.soft = shares[0], .flat = shares[1], .is_hatched = shares[2] > 0.5f};
}

void paint_survey_key(paint_survey *self, clip_walk *walk, const tracker *tracker,
                      const paint_grade *grade)
{
    gpu *gpu = tracker->gpu;
    const clip_picture *key = &walk->key->picture;
    const gpu_texture *cells = grade->to_luma;
    clip_state_add(&walk->state, (clip_texture){&self->linedness, "linedness", GPU_R8,
                                                .width = cells->width, cells->height});
    clip_state_add(&walk->state, (clip_texture){&self->softness, "softness", GPU_RGBA8,
                                                .width = cells->width, cells->height});
    gpu_texture *tensors =
        paint_find_tensors(tracker, key->texture, alpha_defines(filter_alpha_of(key->channels)));
    gpu_run(gpu, &(gpu_pass){.shader = "paint/linedness",
                             .inputs = {{"tensors", tensors, GPU_LINEAR}, {"to_luma", cells}},
                             .target = self->linedness,
                             .fetches = LINEDNESS_FETCHES});
    gpu_run(gpu, &(gpu_pass){.shader = "paint/softness",
                             .inputs = {{"tensors", tensors}, {"to_luma", cells}},
                             .uniforms = {{"unit", {paint_unit(tracker)}}},
                             .target = self->softness,
                             .fetches = SOFTNESS_FETCHES});
    gpu_show_final(gpu, (gpu_view){"linedness", self->linedness, GPU_VIEW_COLOUR, 1});
    gpu_show_final(gpu, (gpu_view){"softness", self->softness, GPU_VIEW_COLOUR, 3});
    gpu_release(gpu, &tensors);
    self->medium = read_shares(gpu, self->softness);
    self->medium.graded = grade->share;
}
