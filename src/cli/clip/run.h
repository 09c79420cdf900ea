/* Runs a clip command: checks, plans, renders and tidies up. */
#ifndef CLI_CLIP_RUN_H
#define CLI_CLIP_RUN_H

#include "cli/clip/steps.h"

/* The request has frames and an output. */
bool run_clip(const clip_request *request, device *device, GError **error);

/* The request's task in an array of its own, or NULL after an error. */
GPtrArray *one_task(const clip_request *request, GError **error);

/* As run_clip(), for several tasks, such as a project's. */
bool run_clip_tasks(const clip_request *request, const GPtrArray *tasks, device *device,
                    GError **error);

/* Drops the stretches of other shards. */
void deal_shard(const GPtrArray *tasks);

#endif
