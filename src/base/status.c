#include "base/status.h"

#include <stdio.h>
#include <string.h>

static _Thread_local char message[MESSAGE_CAPACITY];

fsy_status status_fail(fsy_status status, const char *format, ...)
{
    /* The old message may be one of the arguments. */
    char text[MESSAGE_CAPACITY];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    memcpy(message, text, strlen(text) + 1);
    return status;
}

const char *fsy_error_message(void)
{
    return message;
}

const char *fsy_version(void)
{
    return FSY_VERSION;
}

const char *fsy_status_name(fsy_status status)
{
    static const char *const names[] = {[FSY_OK] = "success",
                                        [FSY_BAD_ARGUMENT] = "bad argument",
                                        [FSY_NO_DEVICE] = "no OpenGL device",
                                        [FSY_OUT_OF_MEMORY] = "out of memory",
                                        [FSY_GPU_ERROR] = "OpenGL error",
                                        [FSY_GPU_RESET] = "GPU reset",
                                        [FSY_CANCELLED] = "cancelled"};
    return (size_t)status < sizeof names / sizeof *names ? names[status] : "unknown status";
}
