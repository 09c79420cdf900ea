#ifndef CLI_CLIP_CHECK_OUTPUTS_H
#define CLI_CLIP_CHECK_OUTPUTS_H

#include "cli/clip/task.h"

/* Refuses a result that would replace an input or another result, land among the inputs, leave
 * its project's folder, or not be writable. Links are followed. Gives the tasks their `rule`. */
bool check_outputs(const GPtrArray *tasks, GError **error);

/* After that: refuses if a frame that is still to be written would replace someone's work. */
bool check_old_frames(const GPtrArray *tasks, GError **error);

/* `listings` is NULL, or the set of sequences that need not be added again. */
void add_clip_inputs(overwrite_rule *rule, const clip_inputs *clip, GHashTable *listings);

#endif
