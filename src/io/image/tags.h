/* What a file says of its picture besides the samples. Tags travel beside an fsy_image, from a
 * reader to a writer. Zero means that nothing is known, in every field. */
#ifndef IO_IMAGE_TAGS_H
#define IO_IMAGE_TAGS_H

#include "io/base/error.h"

/* Code points of ITU-T H.273 (CICP), which PNG and ffmpeg share. Its "unspecified" is 0 here. */
enum { IO_PRIMARIES_BT709 = 1, IO_PRIMARIES_BT2020 = 9, IO_PRIMARIES_P3_D65 = 12 };
enum {
    IO_TRANSFER_BT709 = 1,
    IO_TRANSFER_LINEAR = 8,
    IO_TRANSFER_SRGB = 13,
    IO_TRANSFER_PQ = 16,
    IO_TRANSFER_HLG = 18,
};

enum { IO_NARROW_BLACK = 16, IO_NARROW_WHITE = 235 }; /* of video, in 8 bits */

typedef enum io_range { IO_RANGE_UNKNOWN, IO_RANGE_LIMITED, IO_RANGE_FULL } io_range;

/* CIE x and y of each. Known if white's y is above 0. */
typedef struct io_chromaticities {
    double red[2], green[2], blue[2], white[2];
} io_chromaticities;

/* The display that HDR was graded on (SMPTE ST 2086), and the brightest pixel and frame. */
typedef struct io_hdr_levels {
    io_chromaticities display;
    double display_min_nits, display_max_nits;
    double max_cll_nits, max_fall_nits;
} io_hdr_levels;

/* What the samples mean. A file may say it in several ways, and a reader fills those it finds. */
typedef struct io_colour {
    GBytes *icc;
    int primaries, transfer; /* CICP */
    int matrix;              /* CICP; with `range`, how a movie stored what is now full-range RGB */
    io_range range;
    bool is_narrow;  /* the RGB samples themselves have video's range, as a PNG may say */
    int narrow_bits; /* and were stored in so many bits, if that is not their depth */
    io_chromaticities chromaticities;
    double gamma;    /* the encoding exponent, as in PNG: 0.45455 */
    bool is_srgb;    /* PNG's sRGB chunk */
    int srgb_intent; /* and its value */
    bool is_linear;  /* scene-linear light, as in EXR */
    bool is_log;     /* Cineon's curve, as in a film scan */
    io_hdr_levels hdr;
} io_colour;

static inline bool io_colour_is_hdr(const io_colour *colour)
{
    return colour->transfer == IO_TRANSFER_PQ || colour->transfer == IO_TRANSFER_HLG;
}

static inline bool io_colour_passes_white(const io_colour *colour)
{
    return io_colour_is_hdr(colour) || colour->is_log;
}

typedef struct io_window {
    int x, y, width, height;
} io_window;

typedef struct io_text {
    char *key, *value; /* UTF-8. Keys are PNG's where it has one: Author, Copyright, Comment... */
} io_text;

#define IO_TIMECODE_CAPACITY 16
#define IO_TIMECODE_KEY "Timecode" /* in a format that has only text for it */
#define IO_CENTIMETRES_AN_INCH 2.54

typedef struct io_tags {
    io_colour colour;
    bool is_premultiplied; /* the samples as they are in memory */

    GBytes *exif;    /* from the TIFF header on, without JPEG's "Exif" prefix */
    GBytes *xmp;     /* the packet */
    GBytes *iptc;    /* its datasets */
    GPtrArray *text; /* of io_text, or NULL */
    double dpi[2];
    double pixel_aspect;                 /* a pixel's width over its height */
    char timecode[IO_TIMECODE_CAPACITY]; /* "01:00:00:00", or "01:00:00;00" for drop-frame */
    uint32_t packed_timecode, user_bits; /* as EXR or DPX stored it, with its flags */
    int rate[2];                         /* frames a second: numerator and denominator */
    GBytes *attributes; /* an EXR header with those that have no field here, such as a camera's */
    GBytes *dpx_header; /* likewise, with any user's data */
    GBytes *original;   /* the whole EXR file, if it holds more than the picture: that is copied */

    /* How the samples were stored, so that a result is stored alike. */
    io_window data_window, display_window; /* EXR */
    bool is_half;                          /* 16-bit floats */
    int bits;                              /* where fewer than the depth's: 10 or 12 */
    int dpx_transfer, dpx_colorimetry;     /* DPX's own codes */

    GPtrArray *notes; /* what the reader has to tell the user, without the file's name; or NULL */
} io_tags;

/* The kinds of tag, for sets of those that a format holds. */
typedef enum io_tag_kind {
    IO_TAG_ICC = 1 << 0,
    IO_TAG_CICP = 1 << 1,
    IO_TAG_CHROMATICITIES = 1 << 2,
    IO_TAG_GAMMA = 1 << 3,
    IO_TAG_HDR_LEVELS = 1 << 4,
    IO_TAG_EXIF = 1 << 5,
    IO_TAG_XMP = 1 << 6,
    IO_TAG_TEXT = 1 << 7,
    IO_TAG_RESOLUTION = 1 << 8,
    IO_TAG_PIXEL_ASPECT = 1 << 9,
    IO_TAG_TIMECODE = 1 << 10,
    IO_TAG_WINDOWS = 1 << 11,
    IO_TAG_IPTC = 1 << 12,
    IO_TAG_ATTRIBUTES = 1 << 13,
    IO_TAG_LOG = 1 << 14,
    IO_TAG_DPX_HEADER = 1 << 15,
    IO_TAG_LAYERS = 1 << 16, /* what `original` has beside the picture */
} io_tag_kind;

/* Frees what they hold and leaves them empty. */
void io_tags_clear(io_tags *tags);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(io_tags, io_tags_clear)

/* For io_tags_clear(). The copy has no notes. NULL gives empty tags. */
io_tags io_tags_copy(const io_tags *tags);

void io_colour_assign(io_colour *colour, const io_colour *from);

/* A result may take its tags from several inputs, in these three groups. */

/* Colour, alpha and how the samples were stored. */
void io_tags_take_samples(io_tags *tags, const io_tags *from);

/* Windows, pixel aspect, timecode, rate and attributes. The tags lose their `original`. */
void io_tags_take_place(io_tags *tags, const io_tags *from);

/* Each of EXIF, XMP, IPTC, text and resolution that `tags` lacks. */
void io_tags_fill_description(io_tags *tags, const io_tags *from);

/* For a result in which nothing may lie where it did in the input. */
void io_tags_drop_original(io_tags *tags);

/* For a picture that was turned on its side. */
void io_tags_swap_axes(io_tags *tags);

/* Text that is not UTF-8 is taken as Latin-1. */
void io_tags_add_text(io_tags *tags, const char *key, const char *value);

/* The first value of that key, or NULL. */
const char *io_tags_find_text(const io_tags *tags, const char *key);

void io_tags_add_note(io_tags *tags, const char *format, ...) G_GNUC_PRINTF(2, 3);

#endif
