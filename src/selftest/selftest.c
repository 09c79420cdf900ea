#include "selftest/selftest.h"

#include "base/maths.h"
#include "base/status.h"

static const struct {
    const char *name;
    selftest_check *run;
    double tolerance;
    const char *error_unit, *rate_unit;
} checks[] = {
    {"transfer", selftest_transfer, 0, "largest difference", "GB/s"},
    {"rotation", selftest_rotation, 5e-3, "largest difference", "Mpixels/s"},
    {"julia", selftest_julia, 0, "wrong pixels", "Mpixels/s"},
    {"convolution", selftest_convolution, 1e-4, "largest difference", "GFLOP/s"},
    {"scatter", selftest_scatter, 0, "largest difference", "Mpoints/s"},
    {"synthesis", selftest_synthesis, 0, "wrong pixels", "kpixels/s"},
};

fsy_check fsy_default_check(void)
{
    return (fsy_check){0};
}

int fsy_selftest_count(void)
{
    return COUNT_OF(checks);
}

fsy_status fsy_selftest(fsy_session *session, int index, fsy_check *given)
{
    if (!session || !given)
        return status_fail(FSY_BAD_ARGUMENT, "fsy_selftest needs a session and a check");
    if (index < 0 || index >= COUNT_OF(checks))
        return status_fail(FSY_BAD_ARGUMENT, "there is no check %d; use 0 to %d", index,
                           COUNT_OF(checks) - 1);
    fsy_check check = {.name = checks[index].name,
                       .tolerance = checks[index].tolerance,
                       .error_unit = checks[index].error_unit,
                       .rate_unit = checks[index].rate_unit};
    if (gpu_enter(session->gpu) == FSY_OK) {
        gpu_begin_group(session->gpu, check.name);
        checks[index].run(session, &check);
        gpu_end_group(session->gpu);
    }
    fsy_status status = gpu_leave(session->gpu);
    check.passed = status == FSY_OK && check.error <= check.tolerance;
    if (status != FSY_OK)
        fsy_image_free(&check.picture);
    *given = check;
    return status;
}
