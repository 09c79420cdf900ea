#ifndef BASE_STATUS_H
#define BASE_STATUS_H

#include "fragsynth.h"

#include <stdarg.h>

#define MESSAGE_CAPACITY 2048

/* Sets the text of fsy_error_message() for this thread, and returns `status`. */
fsy_status status_fail(fsy_status status, const char *format, ...)
    __attribute__((format(__printf__, 2, 3)));

/* Of the settings that stills, flow and video share. */
fsy_status check_preset(fsy_preset preset);
fsy_status check_patch_size(int size);

#endif
