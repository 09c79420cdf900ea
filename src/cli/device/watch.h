/* -preview and -dump: the program's observer of a session. */
#ifndef CLI_DEVICE_WATCH_H
#define CLI_DEVICE_WATCH_H

#include "io/base/error.h"

typedef struct watch watch;

/* `window` is the hidden one that holds the session, or 0. `dump_dir` may be NULL. */
watch *watch_start(fsy_session *session, bool previews, int window, const char *dump_dir,
                   GError **error);

/* Closes the window, writes the contact sheet and frees the watch, before the session closes. */
bool watch_finish(watch *self, GError **error);

#endif
