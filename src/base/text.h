#ifndef BASE_TEXT_H
#define BASE_TEXT_H

#include <stdbool.h>
#include <stddef.h>

/* A growing string. Start from {0}. After a failed allocation `failed` is set and stays. */
typedef struct text {
    char *chars;
    size_t length, capacity;
    bool failed;
} text;

void text_append(text *text, const char *format, ...) __attribute__((format(__printf__, 2, 3)));
void text_free(text *text);

#endif
