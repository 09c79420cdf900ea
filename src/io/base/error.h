/* Errors of the file layer and the CLI. A message names the file or flag, then the cause. */
#ifndef IO_BASE_ERROR_H
#define IO_BASE_ERROR_H

#include "fragsynth.h"

#include <glib.h>

/* The domain of our errors. Their code is an fsy_status. */
#define IO_ERROR (io_error_quark())
GQuark io_error_quark(void);

/* Sets an error with the code FSY_BAD_ARGUMENT. Always false, for `return io_fail(...)`. */
#define io_fail(error, ...) (g_set_error(error, IO_ERROR, FSY_BAD_ARGUMENT, __VA_ARGS__), false)

/* Puts "name: " before the message of an error that is set. Always false. */
#define io_prefix_error(error, name) (g_prefix_error(error, "%s: ", name), false)

/* True for FSY_OK. Otherwise sets an error from `status` and fsy_error_message(). */
bool io_check(fsy_status status, GError **error);

/* Ends the message of a child process that may have run out. */
#define IO_MEMORY_ADVICE "; it may be short of memory, as under ulimit -v"

#endif
