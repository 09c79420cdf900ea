#ifndef CLI_CLIP_CHECK_OUTPUTS_H
#define CLI_CLIP_CHECK_OUTPUTS_H

#include "cli/clip/task.h"

/* Refuses a result that would replace an input or another result, land among the inputs, leave
 * its project's folder, or not be writable. Links are followed. */
bool check_outputs(const GPtrArray *tasks, GError **error);

#endif
