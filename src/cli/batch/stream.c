#include "cli/batch/stream.h"

#include "cli/batch/dependencies.h"
#include "cli/common/cancel.h"
#include "cli/common/report.h"

typedef struct line {
    char **words;
    int number;
    GError *error; /* in place of words */
} line;

typedef struct sieve {
    shard shard;
    GArray *families;
    guint seen;
    job_taker *take;
    void *user;
} sieve;

static bool read_line(const job_source *source, GCancellable *cancellable, line *line)
{
    *line = (struct line){0};
    if (!cancel_requested())
        line->words = source->next(source->state, &line->number, cancellable, &line->error);
    return line->words || line->error;
}

static void clear_line(void *data)
{
    line *line = data;
    g_strfreev(line->words);
    g_clear_error(&line->error);
}

static void plan_line(const line *line, const common_settings *defaults, job_taker *take,
                      void *user)
{
    bool more = true;
    for (int offset = 0; more && !cancel_requested(); offset++) {
        job *job = job_new(line->number);
        if (line->error) {
            job->call.common = *defaults;
            job->error = g_error_copy(line->error);
        } else {
            job_plan(job, line->words, defaults, offset);
        }
        more = job->frame != NO_FRAME && job->frame < job->call.common.run.range.last;
        take(job, user);
    }
}

static void add_dependencies(job *job, void *dependencies)
{
    dependencies_add(dependencies, job);
    job_free(job);
}

static void sift(job *job, void *data)
{
    sieve *sieve = data;
    guint index = sieve->seen++;
    if (index < sieve->families->len &&
        shard_has(sieve->shard, g_array_index(sieve->families, int, index)))
        sieve->take(job, sieve->user);
    else
        job_free(job);
}

static void run_shard(GArray *lines, const common_settings *defaults, job_taker *take, void *user)
{
    dependencies *dependencies = dependencies_new();
    for (guint i = 0; i < lines->len; i++)
        plan_line(&g_array_index(lines, line, i), defaults, add_dependencies, dependencies);
    int family_count;
    g_autoptr(GArray) families = dependencies_finish(dependencies, &family_count);
    if (family_count < MIN((int)families->len, defaults->run.shard.count))
        report_note("-shard: jobs that use each other's outputs stay together, so only %d of the "
                    "shards have work; make shared files in an earlier batch",
                    family_count);
    sieve sieve = {defaults->run.shard, families, 0, take, user};
    for (guint i = 0; i < lines->len; i++)
        plan_line(&g_array_index(lines, line, i), defaults, sift, &sieve);
}

void job_stream_run(const job_source *source, const common_settings *defaults,
                    GCancellable *cancellable, job_taker *take, void *user)
{
    line line;
    if (defaults->run.shard.count <= 1) {
        for (; read_line(source, cancellable, &line); clear_line(&line))
            plan_line(&line, defaults, take, user);
        return;
    }
    g_autoptr(GArray) lines = g_array_new(FALSE, FALSE, sizeof line);
    g_array_set_clear_func(lines, clear_line);
    while (read_line(source, cancellable, &line))
        g_array_append_val(lines, line);
    run_shard(lines, defaults, take, user);
}
