/* The files of an image command. The command names them; the runner, batch/steps.c, decodes the
 * inputs on threads, shares them between jobs, checks the outputs early and writes them safely. */
#ifndef CLI_DISPATCH_JOB_H
#define CLI_DISPATCH_JOB_H

#include "io/image/image.h"
#include "io/image/linear_light.h"

typedef struct job job;

/* `path` comes first in both structs, so that flag_text can fill it. */
typedef struct job_input {
    const char *path;
    fsy_image image; /* set before `prepare`; the runner owns the pixels, which are read-only */
    io_light light;
    uint64_t id;   /* equal ids mean equal images */
    GBytes *owner; /* the runner's */
    io_tags tags;  /* likewise */
} job_input;

typedef struct job_output {
    const char *path;
    fsy_image image;         /* from `render`; the runner frees it */
    const io_format *format; /* optional: in place of the one that the extension asks for */
    io_tags tags;            /* optional, from `prepare`; the runner frees them */
    io_light light;          /* of a picture; data has none */
} job_output;

typedef enum job_channels {
    JOB_STORED_CHANNELS,
    JOB_USED_CHANNELS, /* ebsynth's rule: see io_used_channels() */
} job_channels;

/* Both pass over a NULL `path`, so optional files need no test. The struct must not move.
 * The first output is the one that reports name. */
void job_read(job *job, job_input *input, job_channels channels);
void job_write(job *job, job_output *output);

/* Frees a string from g_malloc() when the job ends, and returns it. */
const char *job_keep(job *job, char *string);

/* Gives a picture other channels, and another depth, as io_convert() does. */
bool job_set_channels(job_input *input, int channels, GError **error);
bool job_convert(job_input *input, int channels, fsy_depth depth, GError **error);

/* Gives a picture another light, as floats. */
bool job_set_light(job_input *input, io_light light, GError **error);

/* Brings the floats of two pictures that will be compared to one light, and gives that. */
bool job_match_lights(job_input *a, job_input *b, fsy_light *light, GError **error);

/* A mask or a modulation gets straight alpha and no curve. */
bool job_take_as_mask(job_input *input, GError **error);

/* Refuses two inputs of different sizes, naming both. Passes if either is absent. */
bool job_check_same_size(const job_input *input, const job_input *other, GError **error);

/* Converts `input`, with a note, if its samples mean other colours than those of `other`. */
bool job_match_colours(job_input *input, const job_input *other, GError **error);

/* Folds an input into an fsy_job's `source_id`. Start from 0. */
uint64_t job_source_id(uint64_t id, const job_input *input);

#endif
