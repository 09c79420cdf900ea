#include "api/session.h"

#include "base/status.h"

#include <stdlib.h>
#include <string.h>

fsy_options fsy_default_options(void)
{
    return (fsy_options){
        .device = FSY_ANY_DEVICE,
        .capture_frame = -1,
        .capture_level = -1,
        .capture_round = -1,
    };
}

fsy_status fsy_open(const fsy_options *given, fsy_session **session)
{
    if (!session)
        return status_fail(FSY_BAD_ARGUMENT, "fsy_open needs a place for the session");
    *session = NULL;
    fsy_options options = given ? *given : fsy_default_options();
    if ((unsigned)options.stage > FSY_STAGE_COMPUTE)
        return status_fail(FSY_BAD_ARGUMENT, "the stage %d is unknown", (int)options.stage);

    const char *plain = getenv("FRAGSYNTH_PLAIN_GL33");
    options.plain_gl33 |= plain && strcmp(plain, "1") == 0;

    fsy_session *opened = calloc(1, sizeof *opened);
    if (!opened)
        return status_fail(FSY_OUT_OF_MEMORY, "out of memory for a session");
    fsy_status status = gpu_create(&options, &opened->gpu);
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
