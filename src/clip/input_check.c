#include "clip/input_check.h"

#include <stdarg.h>
#include <stdio.h>

fsy_status clip_note(fsy_input_check *check, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(check->note, sizeof check->note, format, arguments);
    va_end(arguments);
    return FSY_OK;
}

bool clip_count_blank_key(fsy_input_check *check)
{
    return ++check->blank_keys == check->key_count;
}
