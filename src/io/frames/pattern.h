/* Frame numbers in file names. A placeholder is `%d`, `%04d`, `[####]` or two or more bare `#`.
 * Any other character, `%` too, stands for itself, as does the `%d` of a word such as `100%done`.
 */
#ifndef IO_FRAMES_PATTERN_H
#define IO_FRAMES_PATTERN_H

#include <glib.h>
#include <limits.h>
#include <stdbool.h>

#define MIN_FRAME_NUMBER (-999999)
#define MAX_FRAME_NUMBER 999999999
#define NO_FRAME INT_MIN

bool pattern_has_number(const char *pattern);

/* Puts `number` in every placeholder, padded with zeros. For g_free(). */
char *pattern_expand(const char *pattern, int number);

/* Whether `name` is the pattern with one number, padded or not and perhaps negative, in every
 * placeholder. ASCII letter case does not count. */
bool pattern_match(const char *pattern, const char *name, int *number);

/* False if it is over MAX_FRAME_NUMBER. */
bool read_frame_number(const char *digits, size_t count, int *number);

#endif
