/* What a clip command and the runner of jobs, jobs/steps.c, tell each other. */
#ifndef CLI_DISPATCH_CLIP_JOB_H
#define CLI_DISPATCH_CLIP_JOB_H

#include "cli/common/flags.h"
#include "io/image/linear_light.h"
#include "io/image/metadata.h"

#include <jansson.h>

/* How the jobs of an image command are run, and what a batch asks of all its lines. */
typedef struct run_settings {
    range range;
    shard shard;
    bool skip_existing, dry_run, json, overwrite;
    io_float_choice floats;
    io_metadata metadata;
    GPtrArray *line_flags; /* of a batch, or NULL: each is the words of one flag, ended by NULL */
} run_settings;

typedef struct clip_job {
    run_settings *run; /* the command sets `dry_run` if its own flag asks for that */

    /* Of paths for g_free(), each a file, a folder or a pattern. Reports name the first output. */
    GPtrArray *inputs, *outputs;

    const char *dump_dir; /* or NULL */
    bool is_in_batch;
    bool lacks_inputs; /* in a dry run: an earlier job would have made some, so nothing is run */

    /* From the run. */
    bool skipped;
    double seconds; /* of rendering, or 0 for all of the run */
    json_t *facts;  /* members for -json */
} clip_job;

/* Passes over a NULL `path`. */
static inline void clip_job_name(GPtrArray *paths, const char *path)
{
    if (path)
        g_ptr_array_add(paths, g_strdup(path));
}

#endif
