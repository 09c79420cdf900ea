/* Plain C twins of the passes in shaders/flow. */
#ifndef REFERENCE_FLOW_H
#define REFERENCE_FLOW_H

#include "reference/sheet.h"

pass_twin twin_flatten, twin_luma, twin_halve, twin_slopes, twin_patch_search, twin_densify,
    twin_enlarge, twin_linearise, twin_relax, twin_invert, twin_occlusion;

#endif
