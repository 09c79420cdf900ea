/* Checks a session's device against the CPU. */
#ifndef FRAGSYNTH_SELFTEST_H
#define FRAGSYNTH_SELFTEST_H

#include "session.h"

typedef struct fsy_check {
    const char *name;
    bool passed;
    double error, tolerance; /* a check passes if its error is no larger */
    const char *error_unit;  /* what the two measure, such as "largest difference" */
    double rate;             /* of a second run, so without compiling */
    const char *rate_unit;
    /* For the check of transfers: the device's time for the work, and how long the host waited
     * once it had issued all of it. Otherwise 0. */
    double gpu_seconds, wait_seconds;
    fsy_image picture; /* what the device drew, if that is worth a look; for fsy_image_free() */
} fsy_check;

FSY_API fsy_check fsy_default_check(void);

FSY_API int fsy_selftest_count(void);

/* Runs check number `index`. A wrong answer is FSY_OK with `passed` false. Any other status means
 * that the check could not run, as with a shader that does not compile; `name` is still set. */
FSY_API fsy_status fsy_selftest(fsy_session *session, int index, fsy_check *check);

#endif
