#include "selftest/selftest.h"

#include "base/growable.h"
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

void fsy_init_check(fsy_check *check, size_t struct_size)
{
    growable_init(check, struct_size, NULL, 0);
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
    fsy_check check;
    fsy_status status = growable_read(&check, sizeof check, given, "check");
    if (status != FSY_OK)
        return status;

    check = (fsy_check){.name = checks[index].name,
                        .tolerance = checks[index].tolerance,
                        .error_unit = checks[index].error_unit,
                        .rate_unit = checks[index].rate_unit};
    if (gpu_enter(session->gpu) == FSY_OK) {
        gpu_begin_group(session->gpu, check.name);
        checks[index].run(session, &check);
        gpu_end_group(session->gpu);
    }
    status = gpu_leave(session->gpu);
    check.passed = status == FSY_OK && check.error <= check.tolerance;
    if (status != FSY_OK)
        fsy_image_free(&check.picture);
    growable_init(given, given->struct_size, &check, sizeof check);
    return status;
}
