/* All that the program says on stderr. Safe to call from any thread. */
#ifndef CLI_COMMON_REPORT_H
#define CLI_COMMON_REPORT_H

#include "io/base/error.h"

/* -quiet: only errors are shown. */
void report_set_quiet(bool quiet);

/* Until the next call, notes start with `place`, which may be NULL, or are left out if `quiet`. */
void report_begin_job(const char *place, bool quiet);

/* A line each, after the program's name. */
void report_error(const char *format, ...) G_GNUC_PRINTF(1, 2);
void report_note(const char *format, ...) G_GNUC_PRINTF(1, 2);

/* Draws the bar on a terminal, with `detail` (or NULL) after it, a few times a second at most. */
void report_progress(double fraction, const char *detail);
void report_progress_end(void);

/* Callbacks that draw the bar and obey cancel_requested(). */
fsy_callbacks report_callbacks(void);

#endif
