/* -preview: a freeglut window on the work in progress. It has its own context and is shown plain
 * pictures, so it cannot disturb the session. One can be open at a time. */
#ifndef CLI_DEVICE_PREVIEW_H
#define CLI_DEVICE_PREVIEW_H

#include "fragsynth/inspect.h"
#include "io/base/error.h"

typedef struct preview preview;

/* `session_window` is the hidden window whose context the session works in, or 0. */
preview *preview_open(int session_window, GError **error);

/* Takes in a view, which may be NULL, and serves the window. Blocks while paused.
 * False once the user has cancelled. */
bool preview_update(preview *self, const fsy_view *view);

/* Waits if paused, so that the last picture can be studied too. */
void preview_close(preview *self);

#endif
