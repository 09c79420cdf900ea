/* Turns lines of words into planned jobs: one for each number of -range, and only this -shard's. */
#ifndef CLI_JOBS_STREAM_H
#define CLI_JOBS_STREAM_H

#include "cli/jobs/steps.h"

#include <gio/gio.h>

typedef struct job_source {
    const char *name; /* of the batch file, or NULL for the command line */
    /* The next line's words, for g_strfreev(), and its number. NULL with an error is a bad line,
     * and without one the end. */
    char **(*next)(void *state, int *line, GCancellable *cancellable, GError **error);
    void *state;
} job_source;

typedef void job_taker(job *job, void *user);

/* Hands over each job, a bad one with its error set. With -shard, reads all lines first. */
void job_stream_run(const job_source *source, const common_settings *defaults,
                    GCancellable *cancellable, job_taker *take, void *user);

#endif
