#ifndef BASE_TEXT_H
#define BASE_TEXT_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* A growing string. Start from {0}. After a failed allocation `failed` is set and stays. */
typedef struct text {
    char *chars;
    size_t length, capacity;
    bool failed;
} text;

void text_append(text *text, const char *format, ...) __attribute__((format(__printf__, 2, 3)));
void text_free(text *text);

/* FNV-1a. Start with HASH_START, or chain from an earlier result. */
#define HASH_START 0xcbf29ce484222325u
uint64_t hash_bytes(uint64_t hash, const void *bytes, size_t count);
uint64_t hash_string(uint64_t hash, const char *string);

/* Another hash, eight bytes at a time: a GPU makes frames faster than hash_bytes() reads them. */
uint64_t hash_words(uint64_t hash, const void *bytes, size_t count);

#endif
