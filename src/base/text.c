#include "base/text.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

static bool reserve(text *text, size_t needed)
{
    if (needed <= text->capacity)
        return true;
    char *chars = realloc(text->chars, 2 * needed);
    if (!chars)
        return false;
    text->chars = chars;
    text->capacity = 2 * needed;
    return true;
}

void text_append(text *text, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    int length = vsnprintf(NULL, 0, format, arguments);
    va_end(arguments);
    if (text->failed || length < 0 || !reserve(text, text->length + (size_t)length + 1)) {
        text->failed = true;
        return;
    }
    va_start(arguments, format);
    vsnprintf(text->chars + text->length, (size_t)length + 1, format, arguments);
    va_end(arguments);
    text->length += (size_t)length;
}

void text_free(text *text)
{
    free(text->chars);
    *text = (struct text){0};
}
