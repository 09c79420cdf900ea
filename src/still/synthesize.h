#ifndef STILL_SYNTHESIZE_H
#define STILL_SYNTHESIZE_H

#include "synth/synth.h"

/* All but the weights, from checked parameters. `levels` is no more than they ask for. */
synth_settings settings_from_params(const fsy_params *params, int levels);

#endif
