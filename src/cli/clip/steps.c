#include "cli/clip/steps.h"

#include "cli/clip/input/inputs.h"
#include "cli/clip/passes.h"

void clip_describe(void *settings, G_GNUC_UNUSED char **operands, clip_job *job)
{
    clip_request *request = settings;
    request->job = job;
    request->dry_run = job->run->dry_run |= request->dry_run;
    request->resume |= job->run->skip_existing;
    if (!request->range.given)
        request->range = job->run->range;

    for (input_id id = 0; id < INPUT_COUNT; id++)
        clip_job_name(job->inputs, input_path(request, id));
    for (guint i = 0; i < request->key_sources->len; i++)
        clip_job_name(job->inputs, g_array_index(request->key_sources, key_source, i).path);
    clip_job_name(job->outputs, request->motion_only ? request->motion : request->output);
    clip_job_name(job->outputs, request->extract);
    for (int pass = 0; pass < FSY_MAX_PASSES; pass++)
        clip_job_name(job->outputs, request->pass_paths[pass]);
}

static bool check_output_names(const clip_request *request, GError **error)
{
    const GPtrArray *outputs = request->job->outputs;
    if (outputs->len == 0)
        return io_fail(error, "no -output: give a folder or a movie");
    g_auto(destination) destination = {0};
    pass_outputs passes = {0};
    bool fine = destination_init(&destination, outputs->pdata[0], error) &&
                passes_init(&passes, request, error);
    passes_clear(&passes);
    return fine;
}

bool clip_prepare(void *settings, GError **error)
{
    clip_request *request = settings;
    if (request->job->lacks_inputs)
        return check_output_names(request, error);
    for (guint i = 0; i < request->key_sources->len; i++) {
        const key_source *source = &g_array_index(request->key_sources, key_source, i);
        bool is_one = source->frame != NO_FRAME;
        if (is_one ? !sequence_add(request->keys, source->frame, source->path, error)
                   : !sequence_add_all(request->keys, source->path, SEQUENCE_OF_IMAGES, error))
            return io_prefix_error(error, is_one ? "-key" : "-keys");
    }
    return true;
}

void clip_report_frames(const clip_request *request, const char *name, const GArray *frames)
{
    json_t *array = json_array();
    for (guint i = 0; i < frames->len; i++)
        json_array_append_new(array, json_integer(g_array_index(frames, int, i)));
    json_object_set_new(request->job->facts, name, array);
}
