#include "cli/jobs/clip_steps.h"

#include "cli/common/cancel.h"
#include "cli/common/phrases.h"
#include "cli/common/report.h"
#include "io/base/path.h"
#include "io/frames/pattern.h"

static bool might_be_read(const char *input)
{
    g_autofree char *path = path_split_layer(input, NULL);
    g_autofree char *name = g_path_get_basename(path), *folder = g_path_get_dirname(path);
    return g_file_test(pattern_has_number(name) ? folder : path, G_FILE_TEST_EXISTS);
}

void clip_job_start(job *job, unmade *unmade)
{
    clip_job *clip = &job->clip;
    if (!clip->run->dry_run || !job_is_live(job))
        return;
    const char *missing = NULL;
    for (guint i = 0; i < clip->inputs->len; i++) {
        if (unmade_touches_place(unmade, job->places->pdata[i]))
            clip->lacks_inputs = true;
        else if (!missing && !might_be_read(clip->inputs->pdata[i]))
            missing = clip->inputs->pdata[i];
    }
    if (clip->lacks_inputs && missing)
        (void)io_fail(&job->error, "%s: no such file or folder", missing);
    for (guint i = clip->inputs->len; i < job->places->len; i++)
        g_ptr_array_add(unmade->places, g_strdup(job->places->pdata[i]));
}

void clip_job_run(job *job, device *device, const char *batch_name)
{
    const invocation *call = &job->call;
    if (!job_is_live(job) || !cancel_check(&job->error))
        return;
    g_autofree char *place =
        batch_name ? g_strdup_printf("%s: line %d: ", batch_name, job->line) : NULL;
    report_begin_job(place, call->common.quiet);
    forget_notes();
    job->clip.is_in_batch = batch_name != NULL;
    gint64 start = g_get_monotonic_time();
    if (call->command->prepare(call->settings, &job->error) && job->clip.lacks_inputs)
        report_note("earlier lines would make its inputs, so only its paths are checked");
    else if (!job->error)
        call->command->repeat(call->command, call->settings, (char **)call->operands->pdata, device,
                              &job->error);
    report_begin_job(NULL, false);
    job->skipped = job->clip.skipped;
    double in_all = (double)(g_get_monotonic_time() - start) / G_USEC_PER_SEC;
    job->seconds = job->clip.seconds > 0 ? job->clip.seconds : in_all;
}
