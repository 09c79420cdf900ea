/* Frame numbers in file names. A placeholder is `%d`, `%04d`, `[####]` or two or more bare `#`.
 * Any other character, `%` too, stands for itself, as does the `%d` of a word such as `100%done`.
 */
#ifndef IO_FRAMES_PATTERN_H
#define IO_FRAMES_PATTERN_H

#include <glib.h>
#include <stdbool.h>

#define MAX_FRAME_NUMBER 999999999

bool pattern_has_number(const char *pattern);

/* Puts `number` in every placeholder, padded with zeros. For g_free(). */
char *pattern_expand(const char *pattern, int number);

/* Whether `name` is the pattern with one number, padded or not, in every placeholder.
 * ASCII letter case does not count. */
bool pattern_match(const char *pattern, const char *name, int *number);

typedef enum name_number {
    NAME_HAS_NUMBER,
    NAME_HAS_NO_NUMBER,
    NAME_NUMBER_TOO_LARGE,
} name_number;

/* The last number in a file name, before its extension. */
name_number last_number_in_name(const char *name, int *number);

#endif
