/* The host's side of shaders/synth/error.glsl. */
#ifndef SYNTH_METRIC_H
#define SYNTH_METRIC_H

#include "base/text.h"
#include "synth/features.h"

#define MAX_METRIC_WEIGHTS (FSY_MAX_STYLE_CHANNELS + FSY_MAX_GUIDE_CHANNELS)

/* Appends the shader's defines, and fills its uniform `group_weights`. The style's weights are
 * multiplied by `style_share`. */
void metric_define(text *defines, float weights[MAX_METRIC_WEIGHTS], const feature_layout *source,
                   const feature_layout *target, const synth_settings *settings, float style_share);

#endif
