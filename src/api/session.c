#include "api/session.h"

#include "base/growable.h"
#include "base/status.h"

#include <stdlib.h>
#include <string.h>

void fsy_init_options(fsy_options *options, size_t struct_size)
{
    const fsy_options defaults = {
        .device = FSY_ANY_DEVICE,
        .capture_frame = -1,
        .capture_level = -1,
        .capture_round = -1,
    };
    growable_init(options, struct_size, &defaults, sizeof defaults);
}

fsy_status fsy_open(const fsy_options *given, fsy_session **session)
{
    if (!session)
        return status_fail(FSY_BAD_ARGUMENT, "fsy_open needs a place for the session");
    *session = NULL;
    fsy_options options = fsy_default_options();
    fsy_status status = growable_read(&options, sizeof options, given, "options");
    if (status != FSY_OK)
        return status;
    if ((unsigned)options.stage > FSY_STAGE_COMPUTE)
        return status_fail(FSY_BAD_ARGUMENT, "the stage %d is unknown", (int)options.stage);

    const char *plain = getenv("FRAGSYNTH_PLAIN_GL33");
    options.plain_gl33 |= plain && strcmp(plain, "1") == 0;

    fsy_session *opened = calloc(1, sizeof *opened);
    if (!opened)
        return status_fail(FSY_OUT_OF_MEMORY, "out of memory for a session");
    status = gpu_create(&options, &opened->gpu);
    if (status == FSY_OK)
        *session = opened;
    else
        free(opened);
    return status;
}

void fsy_close(fsy_session *session)
{
    if (!session)
        return;
    synth_source_destroy(session->gpu, session->source.packed);
    gpu_destroy(session->gpu);
    free(session);
}

int fsy_device_count(void)
{
    return gpu_device_count();
}

const fsy_device_info *fsy_device(const fsy_session *session)
{
    return gpu_device(session->gpu);
}

const fsy_resources *fsy_session_resources(const fsy_session *session)
{
    return gpu_resources(session->gpu);
}

const fsy_timing *fsy_profile(const fsy_session *session, int index)
{
    return gpu_timing(session->gpu, index);
}
