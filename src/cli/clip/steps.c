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
    clip_job_name(job->inputs, request->holdout);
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

static const char *flag_of_keys(const clip_request *request, const key_source *source)
{
    if (source->set >= FSY_MAX_LAYERS)
        return source->set == FSY_KEYS_MATTES  ? "-subject"
               : source->set == FSY_KEYS_FIXES ? "-fixes"
                                               : "-strokes";
    return source->frame != NO_FRAME ? "-key" : request->has_layer_flag ? "-layer" : "-keys";
}

static bool add_keys(const key_source *source, sequence *keys, GError **error)
{
    if (source->frame != NO_FRAME)
        return sequence_add(keys, source->frame, source->path, error);
    /* There are no fixes or strokes until the first is painted, which may be during a watch. */
    if (source->set >= FSY_KEYS_FIXES && g_file_test(source->path, G_FILE_TEST_IS_DIR))
        return sequence_add_present(keys, source->path, error);
    return sequence_add_all(keys, source->path, SEQUENCE_OF_IMAGES, error);
}

bool clip_list_keys(const clip_request *request, int set, sequence *keys, GError **error)
{
    for (guint i = 0; i < request->key_sources->len; i++) {
        const key_source *source = &g_array_index(request->key_sources, key_source, i);
        if (source->set == set && !add_keys(source, keys, error))
            return io_prefix_error(error, flag_of_keys(request, source));
    }
    return true;
}

bool clip_prepare(void *settings, GError **error)
{
    clip_request *request = settings;
    if (request->job->lacks_inputs)
        return check_output_names(request, error);
    return clip_list_keys(request, 0, request->keys, error);
}

void clip_report_frames(const clip_request *request, const char *name, const GArray *frames)
{
    json_t *array = json_array();
    for (guint i = 0; i < frames->len; i++)
        json_array_append_new(array, json_integer(g_array_index(frames, int, i)));
    json_object_set_new(request->job->facts, name, array);
}
