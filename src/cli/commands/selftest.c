#include "fragsynth/selftest.h"
#include "cli/common/cancel.h"
#include "cli/dispatch/command.h"
#include "io/base/file.h"

#include <stdio.h>

static void print_check(const fsy_check *check, fsy_status status)
{
    printf("%-12s %s", check->name, check->passed ? "pass" : "FAIL");
    if (status != FSY_OK) {
        printf("  %s\n", fsy_error_message());
        return;
    }
    printf(" %9.1f %-10s %s %.6g (limit %g)", check->rate, check->rate_unit, check->error_unit,
           check->error, check->tolerance);
    if (check->wait_seconds > 0)
        printf("\n%17s GPU %.2f ms, host waited %.2f ms", "", 1e3 * check->gpu_seconds,
               1e3 * check->wait_seconds);
    printf("\n");
}

static bool dump_picture(const char *folder, const fsy_check *check, GError **error)
{
    if (!folder || !check->picture.pixels)
        return true;
    g_autofree char *name = g_strconcat(check->name, ".png", NULL);
    g_autofree char *path = g_build_filename(folder, name, NULL);
    return io_write_image(path, &check->picture, error);
}

static bool run(void *settings, char **operands, device *device, GError **error)
{
    (void)settings, (void)operands;
    device->unwatched = true;
    if ((device->dump_dir && !io_make_folder(device->dump_dir, error)) ||
        !device_open(device, error))
        return false;
    const fsy_device_info *info = fsy_device(device->session);
    printf("%s, OpenGL %s, %s stage\n", info->renderer, info->gl_version,
           info->stage == FSY_STAGE_COMPUTE ? "compute" : "fragment");

    int failures = 0;
    for (int index = 0; index < fsy_selftest_count(); index++) {
        fsy_check check = fsy_default_check();
        fsy_status status = fsy_selftest(device->session, index, &check);
        print_check(&check, status);
        fflush(stdout);
        failures += !check.passed;
        bool dumped = dump_picture(device->dump_dir, &check, error);
        fsy_image_free(&check.picture);
        if (!dumped || !cancel_check(error))
            return false;
    }
    return failures == 0 ||
           io_fail(error, "%d of %d checks failed", failures, fsy_selftest_count());
}

const command selftest_command = {
    .name = "selftest",
    .summary = "Check a device against the CPU",
    .usage = "[-device N] [-stage STAGE] [-dump DIR]",
    .about = "Checks transfers, sampling, float arithmetic, a convolution layer, additive\n"
             "scatter and a tiny synthesis, and prints pass or FAIL and a rate for each.\n"
             "The exit status is 1 if any fails. -dump saves the rotation and the Julia set.",
    .groups = (const flag_group[]){{0}},
    .run = run,
};
