/* Puts a job's floats on their curves while it runs. */
#ifndef STILL_CURVE_H
#define STILL_CURVE_H

#include "base/curve.h"

typedef struct encoded_job {
    encoded_input style, initial, sources[FSY_MAX_GUIDE_CHANNELS], targets[FSY_MAX_GUIDE_CHANNELS];
    fsy_guide guides[FSY_MAX_GUIDE_CHANNELS];
    fsy_image saved_initial; /* if the result takes its place */
    value_range range;
} encoded_job;

/* Points a checked job at the stand-ins. `encoded` starts zeroed; free it after a failure too. */
fsy_status encode_job(fsy_job *job, const fsy_image *result, encoded_job *encoded);
void decode_result(const fsy_job *job, const encoded_job *encoded, fsy_image *result);
void encoded_job_free(encoded_job *encoded);

#endif
