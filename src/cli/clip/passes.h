/* The pictures for compositing that -pass writes beside each result. */
#ifndef CLI_CLIP_PASSES_H
#define CLI_CLIP_PASSES_H

#include "cli/clip/input/inputs.h"
#include "cli/clip/output/destination.h"
#include "cli/clip/output/writer.h"

typedef struct pass_output {
    fsy_pass pass;
    destination destination;
    writer *writer; /* from the first frame on */
} pass_output;

typedef struct pass_outputs {
    pass_output each[FSY_MAX_PASSES];
    int count;
    range frames;               /* if given: no others get passes */
    const overwrite_rule *rule; /* the task's */
} pass_outputs;

/* Refuses a movie, and a format that cannot hold its pass. Clear them after a failure too. */
bool passes_init(pass_outputs *passes, const clip_request *request, GError **error);
void passes_clear(pass_outputs *passes);

static inline bool passes_have(const pass_outputs *passes, int frame)
{
    return !passes->frames.given || range_has(passes->frames, frame);
}

/* For g_free(). */
char *pass_path(const pass_output *output, const clip_inputs *clip, int frame);

/* Whether each has a whole file that goes with the result of that fingerprint. */
bool passes_are_done(const pass_outputs *passes, const clip_inputs *clip, int frame,
                     uint64_t fingerprint);

/* As writer_put() and writer_flush(). */
bool passes_put(pass_outputs *passes, const clip_inputs *clip, fsy_render *render,
                const fsy_frame *frame, uint64_t fingerprint, GError **error);
bool passes_flush(pass_outputs *passes, GError **error);

#endif
