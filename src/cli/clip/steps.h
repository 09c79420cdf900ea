/* What makes a clip command a job: of a batch, or alone. */
#ifndef CLI_CLIP_STEPS_H
#define CLI_CLIP_STEPS_H

#include "cli/clip/request.h"
#include "cli/clip/watch/rounds.h"

/* The fields that clip commands share. Their settings start with a clip_request. */
#define CLIP_COMMAND                                                                               \
    .describe = clip_describe, .prepare = clip_prepare, .repeat = run_in_rounds,                   \
    .clear = clip_request_clear

void clip_describe(void *settings, char **operands, clip_job *job);

/* Adds the keys of one layer or fsy_key_set. */
bool clip_list_keys(const clip_request *request, int set, sequence *keys, GError **error);

/* Lists the keys, which an earlier job may have only just made. */
bool clip_prepare(void *settings, GError **error);

/* Adds a member to the JSON: an array of the frame numbers in `frames`. */
void clip_report_frames(const clip_request *request, const char *name, const GArray *frames);

#endif
