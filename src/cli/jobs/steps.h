/* The runner's side of a job: its steps, in order. Each does nothing once the job has failed or
 * needs no more work, so that a failure travels down the line and is reported in its turn. */
#ifndef CLI_JOBS_STEPS_H
#define CLI_JOBS_STEPS_H

#include "cli/dispatch/invocation.h"
#include "cli/jobs/decoding.h"
#include "cli/jobs/places.h"
#include "io/frames/pattern.h"

typedef struct job_reading {
    job_input *input;
    job_channels channels;
    const char *given_path; /* before the number from -range is put in */
    char *real_path;
    decoding *decoding; /* NULL in a dry run if an earlier job would have made the file */
} job_reading;

typedef struct job_writing {
    job_output *output;
    const char *given_path;
    char *real_path;
    GBytes *file;
} job_writing;

struct job {
    invocation call;
    int line;  /* in the batch file, or 0 */
    int frame; /* from -range, or NO_FRAME */
    GPtrArray *readings, *writings, *strings;
    clip_job clip;     /* of a clip command, which has no readings or writings */
    GPtrArray *places; /* the real paths of its inputs, and then of its outputs */
    GError *error;
    bool skipped;
    double seconds; /* of the render step */
};

job *job_new(int line);
void job_free(job *job);

static inline bool job_is_clip(const job *job)
{
    return job->clip.run != NULL;
}

/* Whether the job has neither failed nor been skipped. */
bool job_is_live(const job *job);

/* Parses the words and names the files, for the number `offset` places into -range. */
void job_plan(job *job, char **words, const common_settings *defaults, int offset);

/* Obeys -skip-existing. */
void job_skip_if_done(job *job);

/* Checks that the outputs can be written, and starts to decode the inputs. A dry run adds its
 * outputs to `unmade`, and passes over inputs that are in it. */
void job_start(job *job, decoder *decoder, unmade *unmade);

/* Waits for the inputs and lets the command check them. */
void job_prepare(job *job);

void job_render(job *job, fsy_session *session, const fsy_callbacks *callbacks);
void job_release_inputs(job *job);
void job_encode(job *job);

/* No output takes its name before all are written, and the first comes last. */
void job_commit(job *job);

#endif
