/* Every parser that we wrote, behind one interface, for mutation tests and fuzzers. */
#ifndef TESTS_PARSERS_H
#define TESTS_PARSERS_H

#include "io/image/format.h"

typedef struct parser {
    const char *name; /* NULL ends the list */
    /* Says whether the input was accepted, and aborts if the result breaks a promise. It may
     * write a file in the current folder. */
    bool (*feed)(const uint8_t *bytes, size_t size);
    void (*add_samples)(GPtrArray *samples); /* GBytes that it accepts */
} parser;

extern const parser parsers[];

#endif
