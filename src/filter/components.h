/* What the filters need to know of a texture's components. */
#ifndef FILTER_COMPONENTS_H
#define FILTER_COMPONENTS_H

#include "gpu/gpu.h"

/* The defines that tell a shader which component is alpha; NULL for FILTER_NO_ALPHA. */
const char *alpha_defines(int alpha);

/* Floats with room for all that a later pass into `target` needs. */
gpu_format format_before(const gpu_texture *target, int alpha);

#endif
