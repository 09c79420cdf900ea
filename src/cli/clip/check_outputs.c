#include "cli/clip/check_outputs.h"

#include "cli/device/dump.h"
#include "io/base/file.h"
#include "io/base/path.h"

typedef struct known_paths {
    overwrite_rule *rule;
    GHashTable *outputs;  /* the set of their real paths */
    GHashTable *listings; /* the set of sequences that the rule knows */
} known_paths;

static void add_files(overwrite_rule *rule, const sequence *files)
{
    for (guint i = 0; i < files->folders->len; i++)
        overwrite_add_input(rule, files->folders->pdata[i]);
    for (guint i = 0; i < files->files->len; i++)
        overwrite_add_input(rule, g_array_index(files->files, numbered_file, i).path);
}

void add_clip_inputs(overwrite_rule *rule, const clip_inputs *clip, GHashTable *listings)
{
    for (const input *at = clip->inputs; at < clip->inputs + INPUT_COUNT; at++) {
        const sequence *files = at->footage ? footage_files(at->footage) : NULL;
        if (at->footage && !files)
            overwrite_add_input(rule, at->path);
        if (files && (!listings || g_hash_table_add(listings, (void *)files)))
            add_files(rule, files);
    }
}

/* The flags' keys count as inputs even where a task does not read them: a removal reads only the
 * masks that were traced from them. */
static void add_named_keys(overwrite_rule *rule, const GArray *sources)
{
    for (guint i = 0; i < sources->len; i++) {
        const char *path = g_array_index(sources, key_source, i).path;
        g_autoptr(sequence) files = sequence_new();
        sequence_add_present(files, path, NULL);
        add_files(rule, files);
        overwrite_add_input(rule, path);
    }
}

static bool check_confined(const char *confine_to, const char *path, const char *real,
                           GError **error)
{
    return !confine_to || path_is_inside(real, confine_to) ||
           io_fail(error,
                   "%s leads to %s, outside the project's folder; -allow-outside permits that",
                   path, real);
}

static bool check_output(known_paths *known_paths, const char *confine_to, const char *path,
                         GError **error)
{
    g_autofree char *real = path_resolve(path);
    if (!check_confined(confine_to, path, real, error) ||
        !overwrite_check_output(known_paths->rule, path, error))
        return false;
    if (!g_hash_table_add(known_paths->outputs, g_steal_pointer(&real)))
        return io_fail(error, "%s would be written twice; give each sequence an output of its own",
                       path);
    return !g_file_test(path, G_FILE_TEST_EXISTS) || io_check_writable(path, error);
}

/* Results in a folder that is read whole would be taken for inputs by the next run. */
static bool check_folder(const known_paths *known_paths, const char *confine_to, const char *folder,
                         GError **error)
{
    g_autofree char *real = path_resolve(folder);
    return check_confined(confine_to, folder, real, error) &&
           overwrite_check_output(known_paths->rule, folder, error);
}

static bool check_destination(known_paths *known_paths, const char *confine_to,
                              const destination *destination, const clip_inputs *clip,
                              GError **error)
{
    if (!check_folder(known_paths, confine_to, destination->folder, error) ||
        (destination->movie && !check_output(known_paths, confine_to, destination->movie, error)))
        return false;
    for (int frame = clip->wanted.first; frame <= clip->wanted.last; frame++) {
        g_autofree char *path =
            destination_path(destination, clip->inputs[INPUT_FRAMES].footage, frame);
        if (!check_output(known_paths, confine_to, path, error))
            return false;
    }
    return true;
}

/* Passes may lie outside a project's folder, since the user names them and the project does not. */
static bool check_task(known_paths *known_paths, const task *task, GError **error)
{
    bool fine =
        check_destination(known_paths, task->confine_to, &task->destination, task->clip, error);
    for (int i = 0; fine && i < task->passes.count; i++)
        fine = check_destination(known_paths, NULL, &task->passes.each[i].destination, task->clip,
                                 error);
    return fine;
}

bool check_outputs(const GPtrArray *tasks, GError **error)
{
    const clip_request *request = &((const task *)tasks->pdata[0])->request;
    g_autoptr(overwrite_rule) rule =
        overwrite_rule_new(OVERWRITE_FOR_CLIP, request->job->run->overwrite);
    g_autoptr(GHashTable) outputs = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GHashTable) listings = g_hash_table_new(NULL, NULL);
    known_paths known_paths = {rule, outputs, listings};
    add_named_keys(rule, request->key_sources);
    for (guint i = 0; i < tasks->len; i++) {
        task *task = tasks->pdata[i];
        add_clip_inputs(rule, task->clip, listings);
        task->passes.rule = task->rule = overwrite_rule_share(rule);
    }
    for (guint i = 0; i < tasks->len; i++) {
        const task *task = tasks->pdata[i];
        if (!check_task(&known_paths, task, error))
            return task->project ? io_prefix_error(error, task->project) : false;
    }
    return dump_check_folder(request->job->dump_dir, rule, error);
}

static void add_frame(const task *task, int frame)
{
    const footage *keys = task->clip->inputs[INPUT_KEYS].footage;
    g_autofree char *path = task_output_path(task, frame);
    overwrite_add_frame(task->rule, path, task->destination.format,
                        keys ? sequence_path(footage_files(keys), frame) : NULL);
    for (int i = 0; passes_have(&task->passes, frame) && i < task->passes.count; i++) {
        g_autofree char *pass = pass_path(&task->passes.each[i], task->clip, frame);
        overwrite_add_frame(task->rule, pass, task->passes.each[i].destination.format, NULL);
    }
}

bool check_old_frames(const GPtrArray *tasks, GError **error)
{
    for (guint i = 0; i < tasks->len; i++) {
        const task *task = tasks->pdata[i];
        for (guint s = 0; s < task->stretches->len; s++) {
            range missing = task_stretch(task, s)->missing;
            for (int frame = missing.first; frame <= missing.last; frame++)
                if (!task->is_done || !task->is_done[frame - task->clip->wanted.first])
                    add_frame(task, frame);
        }
    }
    return overwrite_check_frames(((const task *)tasks->pdata[0])->rule, error);
}
