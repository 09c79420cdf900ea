/* Compares and translates the ways in which files say what their samples mean. Where a file says
 * it twice, CICP counts first, then a profile, then the rest. What is not said is as in sRGB. */
#ifndef IO_IMAGE_COLOUR_H
#define IO_IMAGE_COLOUR_H

#include "io/image/tags.h"

io_colour io_adobe_rgb(void);

bool io_colour_is_stated(const io_colour *colour);

/* Whether the same samples look about alike under both. sRGB, gamma 2.2 and the colours of SD and
 * HD video all agree. Linear light agrees with those curves too, if it has their primaries. */
bool io_colours_agree(const io_colour *a, const io_colour *b);

/* For messages, such as "Display P3" or "BT.2020 PQ"; for g_free(). */
char *io_colour_name(const io_colour *colour);

/* For samples that were turned into linear light, or from that into sRGB's curve. The primaries
 * stay. */
void io_colour_set_linear(io_colour *colour, bool is_linear);

/* For samples that were painted over a picture: if they are untagged, they are taken to have its
 * colour, though not to be linear light. */
void io_colour_inherit(io_colour *colour, const io_colour *beneath);

/* Says it again in the io_tag_kinds of a format, for a picture of that shape. False if it cannot
 * be said there. */
bool io_colour_fit(io_colour *colour, unsigned kinds, const fsy_image *shape);

/* An RGB profile for its samples, once they have the full range and any HDR or log is linear light.
 * Video's curve counts as sRGB's, as it does when they are compared. NULL if there is none. */
GBytes *io_colour_profile(const io_colour *colour);

typedef enum io_curve { IO_CURVE_UNKNOWN, IO_CURVE_STRAIGHT, IO_CURVE_BENT } io_curve;

/* What its ICC profile says, where that decides: a straight curve is linear light. */
io_curve io_profile_curve(const io_colour *colour);

#endif
