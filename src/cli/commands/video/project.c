#include "cli/commands/video/project.h"

#include "io/base/path.h"
#include "io/frames/ebs.h"
#include "io/frames/pattern.h"
#include "io/image/image.h"

#include <stdlib.h>
#include <string.h>

typedef struct project {
    const char *path;
    char *folder;
    ebs_project *file;
    clip_request request; /* what its tasks share */
    const char *key_path;
    sequence *keys; /* NULL if `key_path` is one picture without a number */
    GPtrArray *tasks;
} project;

static bool names_a_drive(const char *path)
{
    return g_ascii_isalpha(path[0]) && path[1] == ':';
}

/* The result lasts as long as the process, like the words of the command line. */
static const char *locate(const project *project, const char *path, GError **error)
{
    if (names_a_drive(path) && !g_path_is_absolute(path)) {
        (void)io_fail(error, "%s is on a Windows drive; save the project with relative paths",
                      path);
        return NULL;
    }
    g_autofree char *found =
        g_path_is_absolute(path) ? g_strdup(path) : path_join_any_case(project->folder, path);
    return g_intern_string(found[0] == '.' && G_IS_DIR_SEPARATOR(found[1]) ? found + 2 : found);
}

/* The app's scales are not published, so its defaults stand for ours. */
static void scale_weights(fsy_video_params *params, const ebs_project *file)
{
    const ebs_weights *given = &file->weights, *usual = &ebs_default_weights;
    params->style_weight *= given->key / usual->key;
    params->colour_weight *= given->video / usual->video;
    params->edge_weight *= given->video / usual->video;
    params->position_weight *= given->mapping / usual->mapping;
    params->temporal_weight *= given->deflicker / usual->deflicker;
    params->uniformity *= given->diversity / usual->diversity;
    if (file->masks)
        params->mask_weight *= given->mask / usual->mask;
}

static bool adopt_settings(project *project, GError **error)
{
    static const fsy_preset by_detail[] = {FSY_PRESET_DEFAULT, FSY_PRESET_BEST, FSY_PRESET_DEFAULT,
                                           FSY_PRESET_FAST, FSY_PRESET_FAST};
    const ebs_project *file = project->file;
    clip_request *request = &project->request;
    scale_weights(&request->params, file);
    if (!request->preset_given)
        request->params.preset = by_detail[file->detail];
    if (!request->rate.numerator && file->frame_rate > 0)
        request->rate = frame_rate_near(file->frame_rate);
    if (file->masks && !request->masks && !(request->masks = locate(project, file->masks, error)))
        return false;
    request->frames = locate(project, file->video, error);
    return request->frames != NULL;
}

static bool list_keys(project *project, GError **error)
{
    project->key_path = locate(project, project->file->keys, error);
    if (!project->key_path || g_file_test(project->key_path, G_FILE_TEST_IS_REGULAR))
        return project->key_path != NULL;
    project->keys = sequence_new();
    return sequence_add_all(project->keys, project->key_path, SEQUENCE_OF_IMAGES, error);
}

static bool add_key(const project *project, sequence *keys, int frame, GError **error)
{
    const char *path = project->keys ? sequence_path(project->keys, frame) : project->key_path;
    if (!path)
        return io_fail(error, "%s: there is no key for frame %d", project->key_path, frame);
    return sequence_path(keys, frame) || sequence_add(keys, frame, path, error);
}

/* Adds nothing if -range leaves out all of the frames. */
static bool add_task(project *project, clip_request request, int first, int last, GError **error)
{
    if (request.range.given) {
        first = MAX(first, request.range.first);
        last = MIN(last, request.range.last);
    }
    if (first > last)
        return true;
    request.range = (range){true, first, last};
    task *added = task_new(&request, error);
    if (!added)
        return false;
    added->project = project->path;
    if (!project->request.output && !request.allow_outside)
        added->confine_to = path_resolve(project->folder);
    g_ptr_array_add(project->tasks, added);
    return true;
}

static bool check_output_pattern(const project *project, const char *pattern, GError **error)
{
    g_auto(GStrv) parts = g_strsplit(pattern, "/", -1);
    const char *name = parts[g_strv_length(parts) - 1];
    bool leaves = g_path_is_absolute(pattern) || names_a_drive(pattern) ||
                  g_strv_contains((const char *const *)parts, "..");
    if (leaves && !project->request.allow_outside)
        return io_fail(error,
                       "the output %s is outside the project's folder; -allow-outside permits "
                       "that, and -output replaces it",
                       pattern);
    return (pattern_has_number(name) && io_has_image_extension(name)) ||
           io_fail(error, "the output %s is not a pattern of images, such as out/[####].png",
                   pattern);
}

/* The intervals say where the shots end, so no cuts are looked for. */
static bool add_interval(project *project, const ebs_interval *interval, GError **error)
{
    g_autoptr(sequence) keys = sequence_new();
    clip_request request = project->request;
    request.keys = keys;
    request.cuts.detects = false;
    request.output = locate(project, interval->output, error);
    return request.output && add_key(project, keys, interval->key, error) &&
           add_task(project, request, interval->first, interval->last, error);
}

static bool add_each_interval(project *project, GError **error)
{
    const ebs_project *file = project->file;
    for (int i = 0; i < file->interval_count; i++)
        if (!check_output_pattern(project, file->intervals[i].output, error))
            return false;
    for (int i = 0; i < file->interval_count; i++)
        if (!add_interval(project, &file->intervals[i], error))
            return false;
    return true;
}

static int compare_starts(const void *a, const void *b)
{
    return ((const ebs_interval *)a)->first - ((const ebs_interval *)b)->first;
}

/* Keys blend where their intervals overlap. An interval that overlaps no earlier one starts a shot.
 */
static bool add_blended(project *project, GError **error)
{
    ebs_interval *intervals = project->file->intervals;
    qsort(intervals, (size_t)project->file->interval_count, sizeof *intervals, compare_starts);
    g_autoptr(sequence) keys = sequence_new();
    g_autoptr(GArray) cuts = g_array_copy(project->request.cuts.listed);
    int last = intervals[0].last;
    for (int i = 0; i < project->file->interval_count; i++) {
        if (!add_key(project, keys, intervals[i].key, error))
            return false;
        if (intervals[i].first > last && project->request.cuts.detects)
            g_array_append_val(cuts, intervals[i].first);
        last = MAX(last, intervals[i].last);
    }
    clip_request request = project->request;
    request.keys = keys;
    request.cuts.listed = cuts;
    return add_task(project, request, intervals[0].first, last, error);
}

bool project_add_tasks(const char *path, const clip_request *flags, GPtrArray *tasks,
                       GError **error)
{
    g_autoptr(ebs_project) file = ebs_read(path, error);
    if (!file)
        return false;
    g_autofree char *folder = g_path_get_dirname(path);
    project project = {path, folder, file, *flags, .tasks = tasks};
    bool added =
        adopt_settings(&project, error) && list_keys(&project, error) &&
        (flags->output ? add_blended(&project, error) : add_each_interval(&project, error));
    sequence_free(project.keys);
    return added || io_blame(error, path);
}

void project_describe(const char *path, const clip_request *flags, clip_job *job)
{
    clip_job_name(job->inputs, path);
    /* A pipe could be read only once. */
    g_autoptr(ebs_project) file =
        g_file_test(path, G_FILE_TEST_IS_REGULAR) ? ebs_read(path, NULL) : NULL;
    if (!file)
        return;
    g_autofree char *folder = g_path_get_dirname(path);
    const project project = {path, folder};
    const char *inputs[] = {file->video, file->keys, flags->masks ? NULL : file->masks};
    for (size_t i = 0; i < G_N_ELEMENTS(inputs); i++)
        clip_job_name(job->inputs, inputs[i] ? locate(&project, inputs[i], NULL) : NULL);
    for (int i = 0; !flags->output && i < file->interval_count; i++)
        clip_job_name(job->outputs, locate(&project, file->intervals[i].output, NULL));
}
