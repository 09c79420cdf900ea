#include "support/device.h"

#include <string.h>

static fsy_session *sessions[FSY_STAGE_COMPUTE + 1];

static int enter_stage(void **state, fsy_stage stage)
{
    if (!sessions[stage]) {
        fsy_options options = fsy_default_options();
        options.stage = stage;
        assert_ok(fsy_open(&options, &sessions[stage]));
    }
    *state = sessions[stage];
    assert_ok(gpu_enter(sessions[stage]->gpu));
    return 0;
}

int enter_fragment_stage(void **state)
{
    return enter_stage(state, FSY_STAGE_FRAGMENT);
}

int enter_compute_stage(void **state)
{
    return enter_stage(state, FSY_STAGE_COMPUTE);
}

int leave_stage(void **state)
{
    fsy_session *session = *state;
    fsy_status status = gpu_leave(session->gpu);
    uint64_t left_in_use = gpu_resources(session->gpu)->textures_in_use;
    if (left_in_use > 0) {
        /* The next test starts afresh, so that only this one fails. */
        sessions[fsy_device(session)->stage] = NULL;
        fsy_close(session);
    }
    assert_ok(status);
    assert_int_equal(left_in_use, 0);
    return 0;
}

int close_sessions(void **state)
{
    (void)state;
    for (int stage = 0; stage <= FSY_STAGE_COMPUTE; stage++) {
        fsy_close(sessions[stage]);
        sessions[stage] = NULL;
    }
    return 0;
}

gpu *test_gpu(void **state)
{
    return ((fsy_session *)*state)->gpu;
}

void expect_gpu_failure(gpu *gpu, fsy_status status, const char *words)
{
    fsy_status latched = gpu_leave(gpu);
    gpu_enter(gpu);
    assert_fails(latched, status, words);
}

void assert_ok_at(fsy_status status, const char *file, int line)
{
    if (status == FSY_OK)
        return;
    print_error("%s: %s\n", fsy_status_name(status), fsy_error_message());
    _fail(file, line);
}

void assert_fails_at(fsy_status status, fsy_status expected, const char *words, const char *file,
                     int line)
{
    if (status == expected && strstr(fsy_error_message(), words))
        return;
    print_error("expected %s with '%s', but got %s with '%s'\n", fsy_status_name(expected), words,
                fsy_status_name(status), fsy_error_message());
    _fail(file, line);
}
