#include "cli/jobs/pipeline.h"

#include "cli/common/cancel.h"
#include "cli/common/report.h"
#include "cli/common/threads.h"
#include "cli/jobs/clip_steps.h"
#include "cli/jobs/dependencies.h"
#include "cli/jobs/history.h"
#include "cli/jobs/outcome.h"

/* Jobs in flight: at least one each to decode, render and encode, and few enough to bound memory.
 */
#define FEWEST_IN_FLIGHT 3
#define MOST_IN_FLIGHT 12

typedef struct pipeline {
    const job_source *source;
    const common_settings *defaults;
    guint most_in_flight;
    GCancellable *cancellable;

    /* The feeder's. */
    decoder *decoder;
    unmade unmade;
    history *history;

    /* The renderer's. */
    device device;
    GStringChunk *device_strings;
    GThreadPool *writers;
    int rendered;
    bool ran_clip, closed_badly;

    /* Under the lock. */
    GMutex lock;
    GCond changed;
    GQueue in_flight, unrendered;
    bool fed_all;
    int counts[OUTCOME_COUNT];
} pipeline;

/* Feeding */

static bool must_wait(const pipeline *pipeline, const job *job)
{
    for (const GList *link = pipeline->in_flight.head; link; link = link->next) {
        if (dependencies_builds_on(job, link->data))
            return true;
    }
    return pipeline->in_flight.length >= pipeline->most_in_flight;
}

static void feed_job(job *job, void *data)
{
    pipeline *pipeline = data;
    g_mutex_lock(&pipeline->lock);
    while (must_wait(pipeline, job))
        g_cond_wait(&pipeline->changed, &pipeline->lock);
    g_mutex_unlock(&pipeline->lock);

    if (!job_is_clip(job))
        job_skip_if_done(job);
    history_admit(pipeline->history, job);
    if (job_is_clip(job))
        clip_job_start(job, &pipeline->unmade);
    else
        job_start(job, pipeline->decoder, &pipeline->unmade);

    g_mutex_lock(&pipeline->lock);
    g_queue_push_tail(&pipeline->in_flight, job);
    g_queue_push_tail(&pipeline->unrendered, job);
    g_cond_broadcast(&pipeline->changed);
    g_mutex_unlock(&pipeline->lock);
}

static void feed(void *data, G_GNUC_UNUSED void *unused)
{
    pipeline *pipeline = data;
    job_stream_run(pipeline->source, pipeline->defaults, pipeline->cancellable, feed_job, pipeline);
    g_mutex_lock(&pipeline->lock);
    pipeline->fed_all = true;
    g_cond_broadcast(&pipeline->changed);
    g_mutex_unlock(&pipeline->lock);
}

/* Writing */

static void write_job(void *job, void *data)
{
    pipeline *pipeline = data;
    job_encode(job);

    g_mutex_lock(&pipeline->lock);
    while (g_queue_peek_head(&pipeline->in_flight) != job)
        g_cond_wait(&pipeline->changed, &pipeline->lock);
    g_mutex_unlock(&pipeline->lock);

    job_commit(job);
    outcome outcome = outcome_report(job, pipeline->source->name);

    g_mutex_lock(&pipeline->lock);
    pipeline->counts[outcome]++;
    g_queue_pop_head(&pipeline->in_flight);
    g_cond_broadcast(&pipeline->changed);
    g_mutex_unlock(&pipeline->lock);
    job_free(job);
}

/* Rendering */

static job *next_job(pipeline *pipeline)
{
    g_autoptr(GMutexLocker) held G_GNUC_UNUSED = g_mutex_locker_new(&pipeline->lock);
    while (g_queue_is_empty(&pipeline->unrendered) && !pipeline->fed_all) {
        if (cancel_requested())
            g_cancellable_cancel(pipeline->cancellable);
        cancel_wait(&pipeline->changed, &pipeline->lock);
    }
    return g_queue_pop_head(&pipeline->unrendered);
}

static void close_device(pipeline *pipeline)
{
    g_autoptr(GError) error = NULL;
    if (device_close(&pipeline->device, &error))
        return;
    report_error("%s", error->message);
    pipeline->closed_badly = true;
}

static const char *keep_string(pipeline *pipeline, const char *string)
{
    return string ? g_string_chunk_insert_const(pipeline->device_strings, string) : NULL;
}

/* A line may ask for another device or stage than the one before it. */
static device *choose_device(pipeline *pipeline, const device *wanted)
{
    device *device = &pipeline->device;
    if (!device_same(device, wanted)) {
        close_device(pipeline);
        *device = *wanted;
        device->dump_dir = keep_string(pipeline, wanted->dump_dir);
        device->options.shader_dir = keep_string(pipeline, wanted->options.shader_dir);
    }
    return device;
}

typedef struct progress {
    double start, share; /* of this job in the whole bar */
    char *detail;
} progress;

static void on_progress(void *user, float fraction)
{
    const progress *progress = user;
    report_progress(progress->start + progress->share * fraction, progress->detail);
}

static progress progress_of(const pipeline *pipeline, const job *job)
{
    const range *range = &job->call.common.run.range;
    if (job->frame != NO_FRAME) {
        double share = 1.0 / (range->last - range->first + 1);
        return (progress){share * (job->frame - range->first), share,
                          g_strdup_printf("frame %d", job->frame)};
    }
    if (job->line == 0)
        return (progress){0, 1, NULL};
    return (progress){0, 1, g_strdup_printf("line %d, %d done", job->line, pipeline->rendered)};
}

static void after_rendering(pipeline *pipeline, const job *job)
{
    pipeline->rendered++;
    if (g_error_matches(job->error, IO_ERROR, FSY_CANCELLED) && !cancel_requested())
        cancel_request();
    if (g_error_matches(job->error, IO_ERROR, FSY_GPU_RESET))
        close_device(pipeline);
}

static void render(pipeline *pipeline, job *job)
{
    /* The context starts while the inputs are decoded, but a fault of theirs is told first. */
    g_autoptr(GError) device_error = NULL;
    bool needed = job_is_live(job) && !job->call.common.run.dry_run && !cancel_requested();
    bool ready =
        needed && device_open(choose_device(pipeline, &job->call.common.device), &device_error);
    job_prepare(job);
    if (job_is_live(job) && cancel_check(&job->error))
        job->error = g_steal_pointer(&device_error);
    if (!ready)
        return;

    progress progress = progress_of(pipeline, job);
    fsy_callbacks callbacks = report_callbacks();
    callbacks.progress = on_progress;
    callbacks.user = &progress;
    job_render(job, pipeline->device.session, &callbacks);
    g_free(progress.detail);
    after_rendering(pipeline, job);
}

static void render_clip(pipeline *pipeline, job *job)
{
    clip_job_run(job, choose_device(pipeline, &job->call.common.device), pipeline->source->name);
    pipeline->ran_clip = true;
    after_rendering(pipeline, job);
}

static void render_all(pipeline *pipeline)
{
    for (job *job = next_job(pipeline); job; job = next_job(pipeline)) {
        (job_is_clip(job) ? render_clip : render)(pipeline, job);
        job_release_inputs(job);
        g_thread_pool_push(pipeline->writers, job, NULL);
    }
    /* The driver winds down while the last result is encoded, unless that time is to be shown. */
    if (!pipeline->device.options.profile)
        close_device(pipeline);
    g_thread_pool_free(pipeline->writers, FALSE, TRUE);
    close_device(pipeline);
}

bool pipeline_run(const job_source *source, const common_settings *defaults)
{
    pipeline pipeline = {
        .source = source,
        .defaults = defaults,
        .most_in_flight = CLAMP(g_get_num_processors(), FEWEST_IN_FLIGHT, MOST_IN_FLIGHT),
        .cancellable = g_cancellable_new(),
        .decoder = decoder_new(MIN((int)g_get_num_processors(), MOST_IN_FLIGHT)),
        .unmade = unmade_new(),
        .history = history_new(),
        .device = device_default(),
        .device_strings = g_string_chunk_new(1),
    };
    g_mutex_init(&pipeline.lock);
    g_cond_init(&pipeline.changed);
    pipeline.writers = threads_start(write_job, &pipeline, (int)pipeline.most_in_flight - 1);
    GThreadPool *feeder = threads_start(feed, NULL, 1);
    g_thread_pool_push(feeder, &pipeline, NULL);
    render_all(&pipeline);
    g_thread_pool_free(feeder, FALSE, TRUE);
    if (source->name || !pipeline.ran_clip) /* a clip sums itself up */
        outcome_summarise(pipeline.counts, source->name);

    decoder_free(pipeline.decoder);
    unmade_clear(&pipeline.unmade);
    history_free(pipeline.history);
    g_string_chunk_free(pipeline.device_strings);
    g_object_unref(pipeline.cancellable);
    g_cond_clear(&pipeline.changed);
    g_mutex_clear(&pipeline.lock);
    return pipeline.counts[OUTCOME_FAILED] == 0 && !pipeline.closed_badly && !cancel_requested();
}
