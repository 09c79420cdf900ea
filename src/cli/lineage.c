#include "cli/lineage.h"

#define NO_SHARD (-1)

/* A job's inputs, and then its outputs; NULL past the last. */
static const char *file_of(const job *job, guint index)
{
    if (index < job->readings->len)
        return ((job_reading *)job->readings->pdata[index])->real_path;
    index -= job->readings->len;
    return index < job->writings->len ? ((job_writing *)job->writings->pdata[index])->real_path
                                      : NULL;
}

bool lineage_builds_on(const job *job, const struct job *earlier)
{
    const char *path;
    for (guint i = 0; (path = file_of(job, i)) != NULL; i++) {
        for (guint j = 0; j < earlier->writings->len; j++) {
            if (g_strcmp0(path, ((job_writing *)earlier->writings->pdata[j])->real_path) == 0)
                return true;
        }
    }
    return false;
}

static int inherited_shard(const lineage *lineage, job *job)
{
    int shard = NO_SHARD;
    const char *path;
    for (guint i = 0; !job->error && (path = file_of(job, i)) != NULL; i++) {
        const int *writer = g_hash_table_lookup(lineage->shard_of_output, path);
        if (!writer)
            continue;
        if (i < job->readings->len)
            ((job_reading *)job->readings->pdata[i])->awaited = job->call.common.run.dry_run;
        if (shard != NO_SHARD && shard != *writer)
            (void)io_fail(&job->error,
                          "%s comes from another shard than this job's other files; run such jobs "
                          "in a later batch",
                          path);
        shard = *writer;
    }
    return shard;
}

bool lineage_admit(lineage *lineage, job *job)
{
    const run_settings *run = &job->call.common.run;
    if (run->shard.count <= 1 && !run->dry_run)
        return true;
    if (!lineage->shard_of_output)
        lineage->shard_of_output = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    int shard = inherited_shard(lineage, job);
    if (shard == NO_SHARD)
        shard = lineage->next_item++ % MAX(run->shard.count, 1);
    for (guint i = 0; !job->error && i < job->writings->len; i++)
        g_hash_table_insert(lineage->shard_of_output,
                            g_strdup(((job_writing *)job->writings->pdata[i])->real_path),
                            g_memdup2(&shard, sizeof shard));
    return shard_has(run->shard, shard);
}

void lineage_clear(lineage *lineage)
{
    g_clear_pointer(&lineage->shard_of_output, g_hash_table_unref);
}
