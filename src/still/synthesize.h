#ifndef STILL_SYNTHESIZE_H
#define STILL_SYNTHESIZE_H

#include "still/still.h"

/* fsy_synthesize(), also from inside another call. Without a `gpu` it only checks the job.
 * A job that has no `source_id` leaves `source` empty. */
fsy_status still_synthesize(gpu *gpu, kept_source *source, const fsy_job *job,
                            const fsy_params *params, fsy_result *result);

/* All but the weights, from checked parameters. `levels` is no more than they ask for. */
synth_settings settings_from_params(const fsy_params *params, int levels, bool has_guides);

#endif
