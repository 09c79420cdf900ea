#ifndef BASE_STATUS_H
#define BASE_STATUS_H

#include "fragsynth.h"

#include <stdarg.h>

#define MESSAGE_CAPACITY 2048

/* Sets the text of fsy_error_message() for this thread, and returns `status`. */
fsy_status status_fail(fsy_status status, const char *format, ...)
    __attribute__((format(__printf__, 2, 3)));

#endif
