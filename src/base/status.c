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
    switch (status) {
    case FSY_OK:
        return "success";
    case FSY_BAD_ARGUMENT:
        return "bad argument";
    case FSY_NO_DEVICE:
        return "no OpenGL device";
    case FSY_OUT_OF_MEMORY:
        return "out of memory";
    case FSY_GPU_ERROR:
        return "OpenGL error";
    case FSY_GPU_RESET:
        return "GPU reset";
    case FSY_CANCELLED:
        return "cancelled";
    }
    return "unknown status";
}
