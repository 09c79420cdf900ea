/* cmocka, and a session for each stage that a whole test program shares. */
#ifndef SUPPORT_DEVICE_H
#define SUPPORT_DEVICE_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "api/session.h"

/* Runs a test once in each stage. Its state is an fsy_session whose context is current, and it
 * fails if it leaves a failure latched or a texture in use. */
#define in_both_stages(test) in_fragment_stage(test), in_compute_stage(test)
#define in_fragment_stage(test)                                                                    \
    {                                                                                              \
#test " (fragment)", test, enter_fragment_stage, leave_stage, NULL                         \
    }
#define in_compute_stage(test)                                                                     \
    {                                                                                              \
#test " (compute)", test, enter_compute_stage, leave_stage, NULL                           \
    }

int enter_fragment_stage(void **state);
int enter_compute_stage(void **state);
int leave_stage(void **state);

/* The group teardown for cmocka_run_group_tests(). */
int close_sessions(void **state);

gpu *test_gpu(void **state);

/* Asserts that the latched failure has this status and these words, and then clears it. */
void expect_gpu_failure(gpu *gpu, fsy_status status, const char *words);

#define assert_ok(status) assert_ok_at(status, __FILE__, __LINE__)
void assert_ok_at(fsy_status status, const char *file, int line);

/* Asserts a status, and that fsy_error_message() holds these words. */
#define assert_fails(status, expected, words)                                                      \
    assert_fails_at(status, expected, words, __FILE__, __LINE__)
void assert_fails_at(fsy_status status, fsy_status expected, const char *words, const char *file,
                     int line);

#endif
