#include "base/text.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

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

uint64_t hash_bytes(uint64_t hash, const void *bytes, size_t count)
{
    for (size_t i = 0; i < count; i++)
        hash = (hash ^ ((const unsigned char *)bytes)[i]) * 0x100000001b3u;
    return hash;
}

uint64_t hash_string(uint64_t hash, const char *string)
{
    return hash_bytes(hash, string, strlen(string) + 1);
}

uint64_t hash_words(uint64_t hash, const void *bytes, size_t count)
{
    uint64_t word;
    size_t whole = count - count % sizeof word;
    for (size_t at = 0; at < whole; at += sizeof word) {
        memcpy(&word, (const char *)bytes + at, sizeof word);
        hash = (hash ^ word) * 0x9e3779b97f4a7c15u;
        hash ^= hash >> 32;
    }
    return hash_bytes(hash, (const char *)bytes + whole, count - whole);
}
