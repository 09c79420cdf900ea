/* The host's side of shaders/synth/error.glsl. */
#ifndef SYNTH_METRIC_H
#define SYNTH_METRIC_H

#include "base/text.h"
#include "synth/features.h"

#define MAX_METRIC_WEIGHTS (FSY_MAX_STYLE_CHANNELS + FSY_MAX_GUIDE_CHANNELS)

void metric_define(text *defines, const feature_layout *source, const feature_layout *target);

/* The `weights` uniform, with the style's multiplied by `style_share`. */
void metric_weights(float weights[MAX_METRIC_WEIGHTS], const feature_layout *source,
                    const synth_settings *settings, float style_share);

#endif
