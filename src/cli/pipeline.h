/* Runs the jobs of image commands: one from the command line, or thousands from a batch.
 *
 * A feeder thread plans jobs and starts to decode their inputs, the calling thread renders them,
 * and a pool encodes the results. Jobs are written and reported in the order given.
 */
#ifndef CLI_PIPELINE_H
#define CLI_PIPELINE_H

#include "cli/invocation.h"

#include <gio/gio.h>

typedef struct job_source {
    const char *name; /* of the batch file, or NULL for the command line */
    /* The next line's words, for g_strfreev(), and its number. NULL with an error is a bad line,
     * and without one the end. */
    char **(*next)(void *state, int *line, GCancellable *cancellable, GError **error);
    void *state;
} job_source;

/* Each line's flags start from `defaults`. Failures are reported as they happen, and give false. */
bool pipeline_run(const job_source *source, const common_settings *defaults);

#endif
