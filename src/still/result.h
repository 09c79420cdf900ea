/* Reads the engine's textures back into the caller's result. */
#ifndef STILL_RESULT_H
#define STILL_RESULT_H

#include "still/check.h"

/* `made` covers the job's region; it is not looked at if that is empty. */
void read_result(gpu *gpu, const checked_job *checked, const synth_result *made,
                 fsy_result *result);

#endif
