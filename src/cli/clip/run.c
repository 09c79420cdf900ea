#include "cli/clip/run.h"

#include "cli/clip/check_outputs.h"
#include "cli/clip/fill_motion.h"
#include "cli/clip/input/motion_folder.h"
#include "cli/clip/render.h"
#include "cli/clip/scratch.h"
#include "cli/clip/work.h"
#include "cli/common/cancel.h"
#include "cli/common/phrases.h"
#include "cli/common/report.h"

static void note_if_idle(const GPtrArray *tasks, int stretch_count)
{
    const task *first = tasks->pdata[0];
    shard shard = first->request.shard;
    if (shard.count <= 1 || shard.index < MAX(stretch_count, 1))
        return;
    report_note("-shard %d/%d has no frames to paint: a clip is split only at its %s, and this one "
                "has %s; %s",
                shard.index + 1, shard.count, first->clip->keys->len ? "keys and cuts" : "cuts",
                stretch_count > 1 ? say_count(stretch_count, "piece").text : "just one piece",
                first->clip->keys->len
                    ? "more keys give more, and with -motion-only any number of shards can help"
                    : "with -motion-only any number of shards can help");
}

void deal_shard(const GPtrArray *tasks)
{
    int stretches_dealt = 0;
    for (guint i = 0; i < tasks->len; i++)
        task_keep_shard(tasks->pdata[i], &stretches_dealt);
    note_if_idle(tasks, stretches_dealt);
}

static progress find_work(const clip_request *request, const GPtrArray *tasks)
{
    progress progress = {.seconds_before = request->seconds_before};
    deal_shard(tasks);
    for (guint i = 0; i < tasks->len; i++)
        task_find_work(tasks->pdata[i], &progress);
    if (progress.frames_kept > 0)
        report_note("keeping %s", say_count(progress.frames_kept, "finished frame").text);
    return progress;
}

static bool outputs_exist(const GPtrArray *tasks)
{
    for (guint i = 0; i < tasks->len; i++)
        if (!task_outputs_exist(tasks->pdata[i]))
            return false;
    return true;
}

static bool for_each_movie(const GPtrArray *tasks, bool (*step)(movie_writer *, GError **),
                           GError **error)
{
    for (guint i = 0; i < tasks->len; i++) {
        const task *task = tasks->pdata[i];
        if (task->movie_writer && !step(task->movie_writer, error))
            return false;
    }
    return true;
}

static bool render_all(const GPtrArray *tasks, device *device, progress *progress, GError **error)
{
    if (progress->frame_count > 0 && !device_open(device, error))
        return false;
    for (guint i = 0; i < tasks->len; i++)
        if (!task_open_output(tasks->pdata[i], error))
            return false;
    progress_start(progress);
    bool fine = true, is_watched = ((const task *)tasks->pdata[0])->request.watch;
    for (guint i = 0; fine && i < tasks->len; i++) {
        task *task = tasks->pdata[i];
        progress->output_count += g_strcmp0(progress->output, task_name(task)) != 0;
        progress->output = task_name(task);
        fine = render_task(task, device->session, progress, error);
    }
    report_progress_end();
    if (fine && !((const task *)tasks->pdata[0])->request.interim_name)
        progress_finish(progress);
    if (fine)
        progress_advise(progress);
    if (!fine && progress->steps_done > 0 && (!is_watched || cancel_requested()))
        report_note("the same command with -resume goes on from here");
    return fine;
}

/* Another output may have checkpoints in the same folder. */
static void sweep_output(const task *task, gint64 start_time)
{
    g_autoptr(GHashTable) owners = g_hash_table_new(NULL, NULL);
    for (int pass = 0; pass < task->passes.count; pass++)
        scratch_sweep(task->passes.each[pass].destination.folder, owners, start_time);
    for (int frame = task->clip->needed.first; frame <= task->clip->needed.last; frame++)
        g_hash_table_add(owners, GUINT_TO_POINTER(task_scratch_owner(task, frame)));
    scratch_sweep(task->destination.folder, owners, start_time);
    if (task->request.scratch)
        scratch_sweep(task->request.scratch, owners, start_time);
}

/* Only after a whole run: other shards and ranges may be at work in the same folder. */
static void sweep_up(const clip_request *request, const GPtrArray *tasks, gint64 start_time)
{
    for (guint i = 0; i < tasks->len; i++) {
        const task *task = tasks->pdata[i];
        if (!request->range.given && request->shard.count <= 1)
            sweep_output(task, start_time);
        if (task->destination.movie) /* the folder is this movie's alone */
            scratch_sweep(task->destination.folder, NULL, G_MAXINT64);
    }
}

bool run_clip_tasks(const clip_request *request, const GPtrArray *tasks, device *device,
                    GError **error)
{
    gint64 start_time = g_get_real_time();
    for (guint i = 0; i < tasks->len; i++)
        watch_add_keys(request->watch, ((const task *)tasks->pdata[i])->clip);
    if (request->motion_only)
        return fill_motion_of_tasks(tasks, device, error);
    if (!check_outputs(tasks, error) ||
        (request->motion && !request->dry_run && !motion_folder_make(request->motion, error)))
        return false;
    if (!request->dry_run && !for_each_movie(tasks, movie_writer_claim_folder, error))
        return false;
    clip_job *job = request->job;
    progress progress = find_work(request, tasks);
    job->skipped = job->run->skip_existing && !request->interim_name && outputs_exist(tasks);
    if (job->skipped)
        return true;
    if (!check_old_frames(tasks, error) || !for_each_movie(tasks, movie_writer_await_trial, error))
        return false;
    if (tasks->len == 1)
        clip_report_frames(request, "cuts", ((task *)tasks->pdata[0])->clip->cuts);
    bool fine = request->dry_run || render_all(tasks, device, &progress, error);
    progress_report(&progress, request->dry_run, job);
    for (guint i = 0; request->dry_run && !job->run->json && i < tasks->len; i++)
        task_print_plan(tasks->pdata[i]);
    if (fine && !request->dry_run && !request->interim_name)
        sweep_up(request, tasks, start_time);
    return fine;
}

GPtrArray *one_task(const clip_request *request, GError **error)
{
    task *only = task_new(request, error);
    if (!only)
        return NULL;
    GPtrArray *tasks = g_ptr_array_new_with_free_func(task_free);
    g_ptr_array_add(tasks, only);
    return tasks;
}

bool run_clip(const clip_request *request, device *device, GError **error)
{
    if (!request->dry_run)
        device_open_early(device);
    if (request->motion_only)
        return fill_motion(request, device, error);
    g_autoptr(GPtrArray) tasks = one_task(request, error);
    return tasks && run_clip_tasks(request, tasks, device, error);
}
