/* Checks a chain of filters. */
#ifndef FILTER_CHAIN_CHECK_H
#define FILTER_CHAIN_CHECK_H

#include "fragsynth/filter.h"

/* A picture between two steps. */
typedef struct chain_shape {
    int width, height, channels;
    bool has_alpha; /* as the last channel */
} chain_shape;

chain_shape chain_shape_of(const fsy_filter_job *job, const fsy_image *image);

/* Of a step that has been checked. */
chain_shape chain_shape_after(const fsy_step *step, chain_shape shape);

/* As fsy_check_filter(). */
fsy_status chain_check(const fsy_filter_job *job, fsy_image *result_shape);

const char *chain_step_name(fsy_step_kind kind);

#endif
