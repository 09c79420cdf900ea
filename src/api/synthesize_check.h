/* Reads and checks what a caller passes to fsy_synthesize(). */
#ifndef API_SYNTHESIZE_CHECK_H
#define API_SYNTHESIZE_CHECK_H

#include "fragsynth.h"

/* The caller's structs at this release's size, and what follows from them. */
typedef struct checked_job {
    fsy_job job;
    fsy_params params;
    int width, height; /* of the target */
} checked_job;

fsy_status check_job(const fsy_job *job, const fsy_params *params, checked_job *checked);
fsy_status check_params(const fsy_params *given, fsy_params *params);

#endif
