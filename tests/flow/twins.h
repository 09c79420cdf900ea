/* Plain C twins of the passes in shaders/flow. */
#ifndef FLOW_TWINS_H
#define FLOW_TWINS_H

#include "support/float_image.h"

pass_twin twin_flatten, twin_luma, twin_halve, twin_coarsen, twin_gradients, twin_densify,
    twin_confidence, twin_median, twin_linearise, twin_relax, twin_invert, twin_occlusion;

#endif
