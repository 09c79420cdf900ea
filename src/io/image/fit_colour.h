/* Decides when a picture's colours are converted: on the way in, to those of the picture that it is
 * used with, and on the way out, where the format could not label them. */
#ifndef IO_IMAGE_FIT_COLOUR_H
#define IO_IMAGE_FIT_COLOUR_H

#include "io/image/linear_light.h"

/* Whether a picture of that colour and light must be converted to be used with `wanted`. */
bool io_needs_converting(const io_colour *colour, io_light light, const io_colour *wanted);

/* A new image in the wanted colour, with its light. It has at least the same depth. */
bool io_match_colour(const fsy_image *image, const io_colour *colour, io_light *light,
                     const io_colour *wanted, fsy_image *matched, GError **error);

typedef struct io_colour_target {
    const io_format *format;
    io_float_choice floats;
    bool is_for_painting; /* so it keeps a narrow range, since editors drop the label */
} io_colour_target;

/* Converts a result in place where it must, before io_fit_light(), and says so in `light` and
 * `tags`. `note` gets a sentence for the user if colours may be lost by it, for g_free(). */
bool io_fit_colour(fsy_image *image, io_light *light, io_colour_target target, io_tags *tags,
                   char **note, GError **error);

#endif
