#include "cli/clip/check_outputs.h"

#include "io/base/file.h"
#include "io/base/path.h"

typedef struct known_paths {
    GHashTable *inputs, *outputs; /* sets of real paths */
    GHashTable *listings;         /* the set of sequences that are in `inputs` */
} known_paths;

static void add_inputs(known_paths *known_paths, const input *input)
{
    const sequence *files = footage_files(input->footage);
    if (!files)
        g_hash_table_add(known_paths->inputs, path_resolve(input->path));
    if (!files || !g_hash_table_add(known_paths->listings, (void *)files))
        return;
    for (guint i = 0; i < files->folders->len; i++)
        g_hash_table_add(known_paths->inputs, path_resolve(files->folders->pdata[i]));
    for (guint i = 0; i < files->files->len; i++)
        g_hash_table_add(known_paths->inputs,
                         path_resolve_input(g_array_index(files->files, numbered_file, i).path));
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
    if (!check_confined(confine_to, path, real, error))
        return false;
    if (g_hash_table_contains(known_paths->inputs, real))
        return io_fail(error, "%s is an input, which a result would replace", path);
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
    if (!check_confined(confine_to, folder, real, error))
        return false;
    return !g_hash_table_contains(known_paths->inputs, real) ||
           io_fail(error, "%s is a folder of inputs; put the results in another", folder);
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

/* Passes are not confined, since no project names them. */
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
    g_autoptr(GHashTable) inputs = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GHashTable) outputs = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GHashTable) listings = g_hash_table_new(NULL, NULL);
    known_paths known_paths = {inputs, outputs, listings};
    for (guint i = 0; i < tasks->len; i++) {
        const input *inputs = ((const task *)tasks->pdata[i])->clip->inputs;
        for (input_id id = 0; id < INPUT_COUNT; id++)
            if (inputs[id].footage)
                add_inputs(&known_paths, &inputs[id]);
    }
    for (guint i = 0; i < tasks->len; i++) {
        const task *task = tasks->pdata[i];
        if (!check_task(&known_paths, task, error))
            return task->project ? io_blame(error, task->project) : false;
    }
    return true;
}
