/* What the methods' checks of keys share. */
#ifndef CLIP_INPUT_CHECK_H
#define CLIP_INPUT_CHECK_H

#include "fragsynth.h"

/* The arguments of fsy_check_key(). Both pictures have been checked as pictures. */
typedef struct clip_given_key {
    const char *name;
    int number;
    const fsy_lit_image *picture;
    const fsy_lit_image *frame; /* or NULL */
} clip_given_key;

/* Sets the check's note, and returns FSY_OK. */
fsy_status clip_note(fsy_input_check *check, const char *format, ...)
    __attribute__((format(__printf__, 2, 3)));

/* Counts a key that gives the method nothing to work with. True if all of the keys are like that.
 */
bool clip_count_blank_key(fsy_input_check *check);

/* The share of a picture whose alpha is below a half. */
double clip_clear_share(const fsy_image *picture);

fsy_status clip_check_strokes(const fsy_image *strokes, const char *name);

#endif
