/* Measures of change between thumbnails, for the cut finder. */
#ifndef FLOW_CUT_H
#define FLOW_CUT_H

#include "fragsynth/flow.h"

/* As fsy_measure_cut(), but it searches less while the measure is well below `enough`, and above
 * that it also allows for a long pan and for clipping. */
float cut_measure_leniently(const fsy_thumbnail *a, const fsy_thumbnail *b, float enough);

#endif
