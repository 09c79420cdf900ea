#ifndef CLI_CLIP_WATCH_ROUNDS_H
#define CLI_CLIP_WATCH_ROUNDS_H

#include "cli/dispatch/command.h"

/* Runs a clip command once or, with -watch, again whenever a key is saved. Each round runs the
 * whole command on a copy of its settings, and -resume's fingerprints tell what has changed. */
bool run_in_rounds(const command *command, void *settings, char **operands, device *device,
                   GError **error);

#endif
