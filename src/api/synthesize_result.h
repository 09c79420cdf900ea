/* Reads the engine's textures back into the caller's result. */
#ifndef API_SYNTHESIZE_RESULT_H
#define API_SYNTHESIZE_RESULT_H

#include "api/synthesize_check.h"

/* `made` covers the job's region; it is not looked at if that is empty. */
void read_result(gpu *gpu, const checked_job *checked, const synth_result *made,
                 fsy_result *result);

#endif
