#include "cli/clip/check_outputs.h"
#include "cli/clip/scratch.h"
#include "cli/commands/video/extract.h"
#include "cli/commands/video/project.h"
#include "cli/common/cancel.h"
#include "cli/common/phrases.h"
#include "cli/common/report.h"
#include "cli/dispatch/command.h"

static bool check_project_flags(const video_request *request, char **projects, GError **error)
{
    if (request->frames || request->keys->files->len > 0)
        return io_fail(error,
                       "unexpected '%s': -frames and -keys each take one folder, pattern or "
                       "file, and a project needs neither",
                       projects[0]);
    for (; *projects; projects++)
        if (movie_has_extension(*projects) || g_file_test(*projects, G_FILE_TEST_IS_DIR))
            return io_fail(error, "%s is not an .ebs project; put -frames before it", *projects);
    if (request->cuts.given && !request->output)
        return io_fail(error, "-cuts: a project's intervals say where its shots end; this flag "
                              "goes with -output");
    return true;
}

static bool check_flags(const video_request *request, GError **error)
{
    if (!request->frames)
        return io_fail(error, "give -frames, -keys and -output, or an .ebs project; see -help");
    if (request->extract)
        return (!request->output && !request->dry_run && request->keys->files->len == 0) ||
               io_fail(error, "-extract renders nothing: leave out -keys, -output and -dry-run");
    if (request->keys->files->len == 0)
        return io_fail(error, "no painted frame: give -keys FOLDER or -key FRAME FILE");
    return request->output || io_fail(error, "no -output: give a folder or a movie");
}

static bool add_tasks(const video_request *request, char **projects, GPtrArray *tasks,
                      GError **error)
{
    if (!*projects) {
        task *only = task_new(request, error);
        if (only)
            g_ptr_array_add(tasks, only);
        return only != NULL;
    }
    for (; *projects; projects++)
        if (!project_add_tasks(*projects, request, tasks, error))
            return false;
    return tasks->len > 0 || io_fail(error, "-range: no interval has any of those frames");
}

static progress find_work(const GPtrArray *tasks)
{
    progress progress = {0};
    int pieces_dealt = 0;
    for (guint i = 0; i < tasks->len; i++) {
        task_keep_shard(tasks->pdata[i], &pieces_dealt);
        task_find_work(tasks->pdata[i], &progress);
    }
    if (progress.frames_kept > 0)
        report_note("keeping %s", say_count(progress.frames_kept, "finished frame").text);
    return progress;
}

static bool render_all(const GPtrArray *tasks, device *device, progress *progress, GError **error)
{
    if (progress->frame_count > 0 && !device_open(device, error))
        return false;
    for (guint i = 0; i < tasks->len; i++)
        if (!task_open_output(tasks->pdata[i], error))
            return false;
    progress_start(progress);
    bool fine = true;
    for (guint i = 0; fine && i < tasks->len; i++)
        fine = task_render(tasks->pdata[i], device->session, progress, error);
    report_progress_end();
    if (fine)
        progress_finish(progress);
    else if (progress->steps_done > 0)
        report_note("the same command with -resume goes on from here");
    return fine;
}

/* Only after a whole run: other shards and ranges may be at work in the same folder. */
static void sweep_up(const video_request *request, const GPtrArray *tasks, gint64 start_time)
{
    for (guint i = 0; i < tasks->len; i++) {
        const task *task = tasks->pdata[i];
        if (task->destination.movie) /* the folder is this movie's alone */
            scratch_sweep(task->destination.folder, G_MAXINT64);
        else if (!request->range.given && request->shard.count <= 1)
            scratch_sweep(task->destination.folder, start_time);
    }
}

static bool run(void *settings, char **projects, device *device, GError **error)
{
    const video_request *request = settings;
    gint64 start_time = g_get_real_time();
    if (*projects && !request->extract ? !check_project_flags(request, projects, error)
                                       : !check_flags(request, error))
        return false;
    if (request->extract)
        return extract_frames(request, error);

    g_autoptr(GPtrArray) tasks = g_ptr_array_new_with_free_func(task_free);
    if (!add_tasks(request, projects, tasks, error) || !check_outputs(tasks, error))
        return false;
    progress progress = find_work(tasks);
    if (request->dry_run) {
        for (guint i = 0; i < tasks->len; i++)
            task_print_plan(tasks->pdata[i]);
        return true;
    }
    if (!render_all(tasks, device, &progress, error))
        return false;
    sweep_up(request, tasks, start_time);
    return true;
}

const command video_command = {
    .name = "video",
    .summary = "Paint a whole video in the style of a few painted frames",
    .usage = "-frames PATH -keys PATH -output PATH [flags]\n"
             "PROJECT.ebs... [flags]\n"
             "-frames MOVIE -extract FOLDER [-range A-B]",
    .about = "Paint over one or more frames, and save each with its frame's number last in\n"
             "its name. The style spreads from each key in both directions, blends between\n"
             "keys, and stops at cuts. Movies need the ffmpeg program, and keep their rate\n"
             "and sound.\n"
             "\n"
             "  fragsynth video -frames shot/ -keys keys/ -output out/\n"
             "  fragsynth video -frames clip.mp4 -extract keys/ -range 12\n"
             "  fragsynth video -frames clip.mp4 -keys keys/ -output styled.mp4\n"
             "  fragsynth video project.ebs more.ebs",
    .settings_size = sizeof(video_request),
    .groups = video_flag_groups,
    .most_operands = INT_MAX,
    .init = video_request_init,
    .clear = video_request_clear,
    .run = run,
};
