/* Public structs start with their size, so that a caller built against a shorter one still works.
 */
#ifndef BASE_GROWABLE_H
#define BASE_GROWABLE_H

#include "fragsynth.h"

/* Fills a caller's struct of `given_size` bytes from the library's defaults, or with zeros. */
void growable_init(void *given, size_t given_size, const void *defaults, size_t size);

/* Copies the fields that the caller's struct has over `full`, which holds the defaults.
 * A NULL `given` leaves them. `name` is the struct's, as in "params" for fsy_params. */
fsy_status growable_read(void *full, size_t size, const void *given, const char *name);

#endif
