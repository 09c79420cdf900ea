/* What each file format supplies. image.c lists them. */
#ifndef IO_IMAGE_FORMAT_H
#define IO_IMAGE_FORMAT_H

#include "io/image/tags.h"

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(fsy_image, fsy_image_free)

/* Sets of channel counts, and of depths. */
#define IO_SET(value) (1u << (value))
#define IO_ANY_CHANNELS 0u

/* A file to decode. */
typedef struct io_source {
    const uint8_t *bytes;
    size_t size;
    const char *layer; /* a layer or channels by name; NULL for the main picture */
} io_source;

/* Where a format keeps the text of one key: a tag's number, or an offset and a size. */
typedef struct io_text_field {
    const char *key;
    uint32_t place, size;
} io_text_field;

/* Messages of `decode` and `encode` give the cause alone; the caller adds the file's name. */
typedef struct io_format {
    const char *name;          /* "PNG" */
    const char *extensions[5]; /* lower case, without the dot; NULL after the last */
    bool (*recognises)(const uint8_t *bytes, size_t size);
    /* Of a file that it recognises. NULL if the format only has stills. */
    bool (*is_animation)(const uint8_t *bytes, size_t size);
    /* Allocates with fsy_image_alloc(). The tags start empty. After a failure the caller frees
     * both. */
    bool (*decode)(const io_source *file, fsy_image *image, io_tags *tags, GError **error);
    /* NULL if the format is only read. The image has channels and a depth from the sets below, and
     * the tags, never NULL, fit it. */
    GBytes *(*encode)(const fsy_image *image, const io_tags *tags, GError **error);
    unsigned channels, depths;
    bool holds_light; /* its pictures are linear and premultiplied, by convention */
    unsigned tags;    /* the io_tag_kinds that `encode` writes; the user is told of the others */
    const io_text_field *text_fields; /* if it holds only these, ending in one with no key */
    size_t most_tag_bytes;            /* of EXIF or XMP data; 0 for any */
    bool has_layers;                  /* `decode` obeys io_source.layer */
    /* Both or neither: with them, -resume can tell that a file is whole and current. The first
     * takes over an encoded file. */
    GBytes *(*add_fingerprint)(GBytes *file, uint64_t fingerprint);
    bool (*has_fingerprint)(const char *path, uint64_t fingerprint);
} io_format;

#define IO_MOST_FILE_BYTES ((size_t)MIN(G_MAXSIZE / 2, G_GUINT64_CONSTANT(4) << 30))
#define IO_CUT_OFF "the file is cut off"

extern const io_format io_png, io_jpeg, io_pnm, io_pgm, io_ppm, io_pfm, io_bmp, io_tga, io_flo;
extern const io_format io_exr, io_tiff, io_dpx, io_webp, io_psd, io_heic, io_avif, io_gif;

/* Rerender's and FRESCO's file of patch errors. It is only written, and only when asked for. */
extern const io_format io_error_bin;

/* The nearest channels and depth that the format has. The channels are 0 if none will do. */
fsy_image io_stored_shape(const io_format *format, const fsy_image *image);

/* fsy_image_alloc() for the size in a header, which may be anything. */
bool io_alloc_image(fsy_image *image, int64_t width, int64_t height, int channels, fsy_depth depth,
                    GError **error);

/* Its refusal of a size past the limit, for a library that allocates the picture itself. */
bool io_check_size(int64_t width, int64_t height, GError **error);

/* A file of a header and then `body_size` bytes, which the caller fills through `body`. */
GBytes *io_new_file(const void *header, size_t header_size, size_t body_size, uint8_t **body,
                    GError **error);

static inline size_t io_sample_count(const fsy_image *image)
{
    return (size_t)image->width * (size_t)image->height * (size_t)image->channels;
}

static inline size_t io_row_bytes(const fsy_image *image)
{
    return fsy_image_bytes(image) / (size_t)image->height;
}

static inline uint8_t *io_row(const fsy_image *image, int y)
{
    return (uint8_t *)image->pixels + (size_t)y * io_row_bytes(image);
}

/* Copies `count` samples of `size` bytes between the host's byte order and a file's, which is
 * G_BIG_ENDIAN or G_LITTLE_ENDIAN. */
void io_copy_samples(void *to, const void *from, size_t count, size_t size, int file_order);

/* An unsigned number of up to 4 bytes. */
uint32_t io_read_number(const uint8_t *bytes, size_t size, int file_order);

/* The simplest numerator and denominator that give `value`, 0 or more, as exactly as a float. */
void io_nearest_fraction(double value, uint32_t fraction[2]);

#endif
