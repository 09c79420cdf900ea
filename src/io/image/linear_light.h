/* Whether a picture is linear light or display-referred, and straight or premultiplied; and the
 * conversion between those for a file of another format. */
#ifndef IO_IMAGE_LINEAR_LIGHT_H
#define IO_IMAGE_LINEAR_LIGHT_H

#include "io/image/format.h"

typedef enum io_floats { IO_FLOATS_AUTO, IO_FLOATS_LINEAR, IO_FLOATS_PLAIN } io_floats;
#define IO_FLOATS_NAMES "auto|linear|plain"

typedef enum io_alpha {
    IO_ALPHA_AUTO,
    IO_ALPHA_STRAIGHT,
    IO_ALPHA_PREMULTIPLIED,
    IO_ALPHA_NONE
} io_alpha;
#define IO_ALPHA_NAMES "auto|straight|premultiplied|none"

/* What the user says of files of floats, over what they say themselves. */
typedef struct io_float_choice {
    io_floats floats;
    io_alpha alpha;
} io_float_choice;

/* Zero is data, such as a mask or a depth pass, whose values never change. */
typedef struct io_light {
    fsy_light bits;         /* as the engine takes them */
    bool is_picture;        /* grey or colour, and the last of 2 or 4 channels is alpha */
    bool is_displayed;      /* known to be on a display's curve, as plain floats are not */
    bool was_premultiplied; /* whole numbers, which are straight in memory */
    bool has_fixed_alpha; /* which may not rise to show a glow, as a key is compared with its frame
                           */
} io_light;

/* Whether whole numbers of this colour become linear light by the inverse of sRGB's curve. */
bool io_has_display_curve(const io_colour *colour);

/* Says what a picture that was just read is, and readies it for the engine. `tags` may be NULL. */
bool io_interpret_light(fsy_image *image, const io_tags *tags, io_float_choice choice,
                        io_light *light, GError **error);

/* The light that both pictures can be given without loss. */
io_light io_light_for_both(io_light a, io_light b);

/* A new image, or none if no sample would change. What is not linear is taken as displayed. */
bool io_convert_light(const fsy_image *image, fsy_light from, fsy_light to, fsy_depth depth,
                      fsy_image *converted, GError **error);

/* The same in place. */
bool io_set_light(fsy_image *image, fsy_light from, fsy_light to, fsy_depth depth, GError **error);

/* Gives a result, in place, the light that the format stores, and says so in `tags`. `loss` gets a
 * sentence for the user if the format cannot hold all of that light, or else NULL. */
bool io_fit_light(fsy_image *image, io_light light, const io_format *format, io_float_choice choice,
                  io_tags *tags, const char **loss, GError **error);

/* The light that io_fit_light() gives a picture of that shape in a file of floats; else 0. */
fsy_light io_written_light(const fsy_image *shape, io_light light, const io_format *format,
                           io_float_choice choice);

/* Replaces NaN and infinite samples of a picture that was just decoded, and adds notes on what
 * is odd about its floats. */
bool io_review_floats(fsy_image *image, io_tags *tags, GError **error);

#endif
