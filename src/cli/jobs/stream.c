#include "cli/jobs/stream.h"

#include "cli/common/cancel.h"
#include "cli/common/report.h"
#include "cli/jobs/by_number.h"
#include "cli/jobs/dependencies.h"

/* To find which jobs belong together, all are planned first: some seconds for the first number. */
#define MANY_JOBS 50000
#define TOO_MANY_JOBS 2000000
#define MOST_LINES_COMPARED 500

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

static job *plan_job(const line *line, const common_settings *defaults, int offset)
{
    job *job = job_new(line->number);
    if (line->error) {
        job->call.common = *defaults;
        job->error = g_error_copy(line->error);
    } else {
        job_plan(job, line->words, defaults, offset);
    }
    return job;
}

static int count_jobs(const job *first)
{
    return first->frame == NO_FRAME ? 1 : first->call.common.run.range.last - first->frame + 1;
}

static void plan_line(const line *line, const common_settings *defaults, job_taker *take,
                      void *user)
{
    bool more = true;
    for (int offset = 0; more && !cancel_requested(); offset++) {
        job *job = plan_job(line, defaults, offset);
        more = count_jobs(job) > 1;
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

static void deal_families(GArray *lines, const common_settings *defaults, job_taker *take,
                          void *user)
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
    else if (family_count > 0 && family_count <= defaults->run.shard.index)
        report_note("-shard: this shard has no work, as there are fewer jobs than shards");
    sieve sieve = {defaults->run.shard, families, 0, take, user};
    for (guint i = 0; i < lines->len; i++)
        plan_line(&g_array_index(lines, line, i), defaults, sift, &sieve);
}

static void deal_numbers(GArray *lines, const GPtrArray *firsts, const common_settings *defaults,
                         job_taker *take, void *user)
{
    shard shard = defaults->run.shard;
    int least = INT_MAX;
    for (guint i = 0; i < firsts->len; i++)
        if (((job *)firsts->pdata[i])->frame != NO_FRAME)
            least = MIN(least, ((job *)firsts->pdata[i])->frame);
    for (guint i = 0; i < lines->len; i++) {
        const job *first = firsts->pdata[i];
        int turn = (first->frame == NO_FRAME ? (int)i : first->frame - least) % shard.count;
        for (gint64 offset = ((gint64)shard.index - turn + shard.count) % shard.count;
             offset < count_jobs(first) && !cancel_requested(); offset += shard.count)
            take(plan_job(&g_array_index(lines, line, i), defaults, (int)offset), user);
    }
}

static void refuse_shard(const common_settings *defaults, job_taker *take, void *user)
{
    line refusal = {0};
    (void)io_fail(&refusal.error,
                  "-shard: a -range this long cannot be shared out while jobs use each other's "
                  "outputs; make shared files in an earlier batch, or shorten it");
    plan_line(&refusal, defaults, take, user);
    clear_line(&refusal);
}

static void run_shard(GArray *lines, const common_settings *defaults, job_taker *take, void *user)
{
    g_autoptr(GPtrArray) firsts = g_ptr_array_new_with_free_func((GDestroyNotify)job_free);
    gint64 added = 0; /* by ranges */
    for (guint i = 0; i < lines->len; i++) {
        job *first = plan_job(&g_array_index(lines, line, i), defaults, 0);
        added += count_jobs(first) - 1;
        if (lines->len <= MOST_LINES_COMPARED)
            g_ptr_array_add(firsts, first);
        else
            job_free(first);
    }
    if (added >= MANY_JOBS && firsts->len > 0 && depend_only_by_number(firsts))
        deal_numbers(lines, firsts, defaults, take, user);
    else if (added >= TOO_MANY_JOBS)
        refuse_shard(defaults, take, user);
    else
        deal_families(lines, defaults, take, user);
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
