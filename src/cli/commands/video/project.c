#include "cli/commands/video/project.h"

#include "cli/common/phrases.h"
#include "io/base/file.h"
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
    range frames; /* from its first interval to its last */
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
static void scale_weights(fsy_video_params *params, const ebs_project *file, bool has_masks)
{
    const ebs_weights *given = &file->weights, *usual = &ebs_default_weights;
    params->style_weight *= given->key / usual->key;
    params->colour_weight *= given->video / usual->video;
    params->edge_weight *= given->video / usual->video;
    params->position_weight *= given->mapping / usual->mapping;
    params->temporal_weight *= given->deflicker / usual->deflicker;
    params->uniformity *= given->diversity / usual->diversity;
    if (has_masks)
        params->mask_weight *= given->mask / usual->mask;
}

static bool adopt_settings(project *project, GError **error)
{
    static const fsy_preset by_detail[] = {FSY_PRESET_DEFAULT, FSY_PRESET_BEST, FSY_PRESET_DEFAULT,
                                           FSY_PRESET_FAST, FSY_PRESET_FAST};
    const ebs_project *file = project->file;
    clip_request *request = &project->request;
    bool has_masks = file->masks && !request->no_masks;
    scale_weights(&request->params, file, has_masks);
    if (!request->preset_given)
        request->params.preset = by_detail[file->detail];
    if (!request->rate.numerator && file->frame_rate > 0)
        request->rate = frame_rate_near(file->frame_rate);
    if (has_masks && !request->masks && !(request->masks = locate(project, file->masks, error)))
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

static bool are_same_files(const char *path, const char *other)
{
    if (g_str_equal(path, other))
        return true;
    g_autoptr(GBytes) one = io_read_file(path, G_MAXINT, NULL);
    g_autoptr(GBytes) two = io_read_file(other, G_MAXINT, NULL);
    return one && two && g_bytes_equal(one, two);
}

static bool add_key(const project *project, sequence *keys, int frame, GError **error)
{
    const char *path = project->keys ? sequence_path(project->keys, frame) : project->key_path;
    if (!path)
        return io_fail(error, "%s: there is no key for frame %d", project->key_path, frame);
    const char *known = sequence_path(keys, frame);
    if (!known)
        return sequence_add(keys, frame, path, error);
    return are_same_files(known, path) ||
           io_fail(error,
                   "%s and %s are different keys for frame %d, so one -output cannot have both",
                   known, path, frame);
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

/* `shot` is one project or more, by their first frames. Keys blend where their intervals overlap.
 * An interval that overlaps no earlier one starts a shot. */
static bool add_blended(const GPtrArray *shot, GError **error)
{
    project *first = shot->pdata[0];
    g_autoptr(sequence) keys = sequence_new();
    g_autoptr(GArray) all = g_array_new(FALSE, FALSE, sizeof(ebs_interval));
    for (guint p = 0; p < shot->len; p++) {
        const project *each = shot->pdata[p];
        g_array_append_vals(all, each->file->intervals, (guint)each->file->interval_count);
        for (int i = 0; i < each->file->interval_count; i++)
            if (!add_key(each, keys, each->file->intervals[i].key, error))
                return io_prefix_error(error, each->path);
    }
    g_array_sort(all, compare_starts);
    const ebs_interval *intervals = (const ebs_interval *)(void *)all->data;
    g_autoptr(GArray) cuts = g_array_copy(first->request.cuts.listed);
    int last = intervals[0].last;
    for (guint i = 0; i < all->len; i++) {
        if (intervals[i].first > last && first->request.cuts.detects)
            g_array_append_val(cuts, intervals[i].first);
        last = MAX(last, intervals[i].last);
    }
    clip_request request = first->request;
    request.keys = keys;
    request.cuts.listed = cuts;
    return add_task(first, request, intervals[0].first, last, error) ||
           io_prefix_error(error, first->path);
}

static bool are_same_places(const char *path, const char *other)
{
    g_autofree char *one = path ? path_resolve(path) : NULL;
    g_autofree char *two = other ? path_resolve(other) : NULL;
    return g_strcmp0(one, two) == 0;
}

static void note_other_settings(const project *first, const project *other)
{
    const ebs_weights *a = &first->file->weights, *b = &other->file->weights;
    bool has_same_weights = a->key == b->key && a->video == b->video && a->mask == b->mask &&
                            a->mapping == b->mapping && a->deflicker == b->deflicker &&
                            a->diversity == b->diversity;
    if (!has_same_weights || first->request.params.preset != other->request.params.preset ||
        !are_same_places(first->request.masks, other->request.masks))
        note_once("%s has other settings or masks than %s, which hold for the whole of %s",
                  other->path, first->path, first->request.output);
}

/* Moves into a list the first project, and those of its footage that it cannot be rendered apart
 * from: all for a movie, and else those whose frames overlap. */
static GPtrArray *take_shot(GPtrArray *waiting, bool is_movie)
{
    GPtrArray *shot = g_ptr_array_new();
    const project *first = waiting->pdata[0];
    int last = first->frames.last;
    for (guint i = 0; i < waiting->len;) {
        const project *each = waiting->pdata[i];
        if (each != first && (!are_same_places(first->request.frames, each->request.frames) ||
                              (!is_movie && each->frames.first > last))) {
            i++;
            continue;
        }
        note_other_settings(first, each);
        last = MAX(last, each->frames.last);
        g_ptr_array_add(shot, g_ptr_array_steal_index(waiting, i));
    }
    return shot;
}

static int compare_projects(const void *a, const void *b)
{
    return (*(project *const *)a)->frames.first - (*(project *const *)b)->frames.first;
}

static bool add_to_one_output(const GPtrArray *projects, const char *output, GError **error)
{
    g_auto(destination) destination = {0};
    if (!destination_init(&destination, output, error))
        return false;
    g_autoptr(GPtrArray) waiting = g_ptr_array_new();
    g_ptr_array_extend(waiting, (GPtrArray *)projects, NULL, NULL);
    g_ptr_array_sort(waiting, compare_projects);
    while (waiting->len > 0) {
        g_autoptr(GPtrArray) shot = take_shot(waiting, destination.movie != NULL);
        if (destination.movie && waiting->len > 0)
            return io_fail(error, "%s and %s have different footage, so they cannot make one movie",
                           ((project *)shot->pdata[0])->path, ((project *)waiting->pdata[0])->path);
        if (!add_blended(shot, error))
            return false;
    }
    return true;
}

static void free_project(void *data)
{
    project *self = data;
    g_clear_pointer(&self->file, ebs_free);
    sequence_free(self->keys);
    g_free(self->folder);
    g_free(self);
}

static bool open_project(project *self, GError **error)
{
    self->file = ebs_read(self->path, error);
    if (!self->file)
        return false;
    self->frames = (range){true, INT_MAX, 0};
    for (int i = 0; i < self->file->interval_count; i++) {
        self->frames.first = MIN(self->frames.first, self->file->intervals[i].first);
        self->frames.last = MAX(self->frames.last, self->file->intervals[i].last);
    }
    return (adopt_settings(self, error) && list_keys(self, error)) ||
           io_prefix_error(error, self->path);
}

bool projects_add_tasks(char **paths, const clip_request *flags, GPtrArray *tasks, GError **error)
{
    g_autoptr(GPtrArray) projects = g_ptr_array_new_with_free_func(free_project);
    for (; *paths; paths++) {
        project *added = g_new(project, 1);
        *added = (project){*paths, g_path_get_dirname(*paths), .request = *flags, .tasks = tasks};
        g_ptr_array_add(projects, added);
        if (!open_project(added, error))
            return false;
        if (!flags->output && !add_each_interval(added, error))
            return io_prefix_error(error, *paths);
    }
    return !flags->output || add_to_one_output(projects, flags->output, error);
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
    const char *inputs[] = {file->video, file->keys,
                            flags->masks || flags->no_masks ? NULL : file->masks};
    for (size_t i = 0; i < G_N_ELEMENTS(inputs); i++)
        clip_job_name(job->inputs, inputs[i] ? locate(&project, inputs[i], NULL) : NULL);
    for (int i = 0; !flags->output && i < file->interval_count; i++)
        clip_job_name(job->outputs, locate(&project, file->intervals[i].output, NULL));
}
