/* Stored work holds these hashes, so they never change. */
#ifndef BASE_HASH_H
#define BASE_HASH_H

#include <stddef.h>
#include <stdint.h>

/* FNV-1a. Start with HASH_START, or chain from an earlier result. */
#define HASH_START 0xcbf29ce484222325u
uint64_t hash_bytes(uint64_t hash, const void *bytes, size_t count);
uint64_t hash_string(uint64_t hash, const char *string);

/* Another hash, eight bytes at a time: a GPU makes frames faster than hash_bytes() reads them. */
uint64_t hash_words(uint64_t hash, const void *bytes, size_t count);

#endif
