/* Built twice: as libebsynth, and with EBSYNTH_WITH_ERROR as libezsynth. */
#include "ebsynth.h"

#include "base/platform.h"
#include "base/status.h"
#include "gpu/gpu.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#define MOST_LEVELS 32

/* One for each preference, until the process ends. */
static fsy_session *sessions[FSY_PREFER_SOFTWARE + 1];

static void on_log(void *user, const char *message)
{
    (void)user;
    fprintf(stderr, "ebsynth: %s\n", message);
}

/* The place of the backend's session, which is open. */
static fsy_status find_session(int backend, fsy_session ***session)
{
    if (backend < EBSYNTH_BACKEND_AUTO || backend > EBSYNTH_BACKEND_CUDA)
        return status_fail(FSY_BAD_ARGUMENT, "the backend %d is unknown; use 0, 1 or 2", backend);
    fsy_options options = fsy_default_options();
    options.preference = backend == EBSYNTH_BACKEND_CPU ? FSY_PREFER_SOFTWARE : FSY_PREFER_GPU;
    options.log = on_log;
    *session = &sessions[options.preference];
    return **session ? FSY_OK : fsy_open(&options, *session);
}

static fsy_status try_job(int backend, const fsy_job *job, const fsy_params *params,
                          fsy_result *result)
{
    fsy_session **session = NULL;
    fsy_status status = find_session(backend, &session);
    if (!session || status != FSY_OK || !job)
        return status;
    status = fsy_synthesize(*session, job, params, result);
    if (status == FSY_GPU_RESET) {
        fsy_close(*session);
        *session = NULL;
    }
    return status;
}

/* Without a job it only opens the session. */
static fsy_status synthesize(int backend, const fsy_job *job, const fsy_params *params,
                             fsy_result *result)
{
    /* Before the lock, which a thread of the parent may have held at a fork. */
    fsy_status status = gpu_check_process();
    if (status != FSY_OK)
        return status;
    platform_lock(PLATFORM_BINDING);
    status = try_job(backend, job, params, result);
    /* The caller has no status to act on, so a lost session is replaced here. */
    if (status == FSY_GPU_RESET)
        status = try_job(backend, job, params, result);
    platform_unlock(PLATFORM_BINDING);
    return status;
}

int ebsynthBackendAvailable(int backend)
{
    return synthesize(backend, NULL, NULL, NULL) == FSY_OK;
}

/* What fsy_synthesize() would take for a default, or learn only after reading an array. */
static fsy_status check_call(bool has_arrays, int guide_channels, int vote_mode, int levels)
{
    if (!has_arrays)
        return status_fail(FSY_BAD_ARGUMENT, "the weights, the three arrays of effort and the "
                                             "output image must not be NULL");
    if (guide_channels > EBSYNTH_MAX_GUIDE_CHANNELS)
        return status_fail(FSY_BAD_ARGUMENT, "%d guide channels; the limit is %d", guide_channels,
                           EBSYNTH_MAX_GUIDE_CHANNELS);
    if (vote_mode != EBSYNTH_VOTEMODE_PLAIN && vote_mode != EBSYNTH_VOTEMODE_WEIGHTED)
        return status_fail(FSY_BAD_ARGUMENT, "the vote mode %d is unknown; use 1 or 2", vote_mode);
    if (levels < 1 || levels > MOST_LEVELS)
        return status_fail(FSY_BAD_ARGUMENT, "%d pyramid levels; use 1 to %d", levels, MOST_LEVELS);
    return FSY_OK;
}

/* The interface has no argument for it. `preset` starts as the first, which is the default. */
static fsy_status read_preset(fsy_preset *preset)
{
    const char *name = getenv("FRAGSYNTH_PRESET");
    if (!name || !*name)
        return FSY_OK;
    for (const char *known = FSY_PRESET_NAMES "|"; *known;
         known = strchr(known, '|') + 1, ++*preset)
        if (strlen(name) == strcspn(known, "|") && strncasecmp(name, known, strlen(name)) == 0)
            return FSY_OK;
    return status_fail(FSY_BAD_ARGUMENT, "FRAGSYNTH_PRESET is '%s'; use " FSY_PRESET_NAMES, name);
}

// NOLINTBEGIN(readability-non-const-parameter): the signature is ebsynth's.
void ebsynthRun(int backend, int style_channels, int guide_channels, int source_width,
                int source_height, void *source_style, void *source_guides, int target_width,
                int target_height, void *target_guides, void *modulation, float *style_weights,
                float *guide_weights, float uniformity, int patch_size, int vote_mode, int levels,
                int *rounds, int *searches, int *stop_thresholds, int extra_pass_3x3, void *field,
                void *image
#ifdef EBSYNTH_WITH_ERROR
                ,
                void *error
#endif
)
// NOLINTEND(readability-non-const-parameter)
{
    const fsy_guide guide = {
        .source = {source_width, source_height, guide_channels, FSY_U8, source_guides},
        .target = {target_width, target_height, guide_channels, FSY_U8, target_guides},
        .modulation = {target_width, target_height, guide_channels, FSY_U8, modulation},
        .channel_weights = guide_weights,
    };
    fsy_job job = fsy_default_job();
    job.style = (fsy_image){source_width, source_height, style_channels, FSY_U8, source_style};
    job.style_channel_weights = style_weights;
    job.guides = &guide;
    job.guide_count = 1;

    fsy_effort efforts[MOST_LEVELS];
    fsy_params params = fsy_default_params();
    params.uniformity = uniformity;
    params.patch_size = patch_size;
    params.levels = levels;
    params.level_efforts = efforts;
    params.vote = vote_mode == EBSYNTH_VOTEMODE_WEIGHTED ? FSY_VOTE_WEIGHTED : FSY_VOTE_PLAIN;
    params.extra_pass_3x3 = extra_pass_3x3 != 0;

    fsy_result result = fsy_default_result();
    result.image = (fsy_image){target_width, target_height, style_channels, FSY_U8, image};
    result.field = field;
#ifdef EBSYNTH_WITH_ERROR
    result.error = error;
#endif

    bool has_efforts = rounds && searches && stop_thresholds;
    fsy_status status = check_call(has_efforts && style_weights && guide_weights && image,
                                   guide_channels, vote_mode, levels);
    for (int i = 0; has_efforts && status == FSY_OK && i < levels; i++)
        efforts[i] = (fsy_effort){rounds[i], searches[i], stop_thresholds[i]};
    if (status == FSY_OK)
        status = read_preset(&params.preset);
    if (status == FSY_OK)
        status = synthesize(backend, &job, &params, &result);
    if (status != FSY_OK)
        fprintf(stderr, "ebsynth: error: %s\n", fsy_error_message());
}
