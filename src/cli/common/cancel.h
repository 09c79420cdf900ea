/* SIGINT, SIGTERM and SIGHUP ask the work to stop; the same signal again ends it at once.
 * A closed pipe or a file size limit gives a failed write rather than a signal. */
#ifndef CLI_COMMON_CANCEL_H
#define CLI_COMMON_CANCEL_H

#include "io/base/error.h"

void cancel_catch_signals(void);

/* As if by SIGINT. */
void cancel_request(void);
bool cancel_requested(void);

/* For work whose usual end is a stop, which is then no failure. */
void cancel_forget(void);

/* False, with an FSY_CANCELLED error, once a stop is requested. */
bool cancel_check(GError **error);

/* g_cond_wait() that also returns now and then, since a signal cannot wake it. */
void cancel_wait(GCond *condition, GMutex *mutex);

/* If a stop was requested, ends the process by that signal, as shells and schedulers expect. */
void cancel_pass_on(void);

#endif
