/* Image files: read by content, written by extension. Safe to call from any thread. */
#ifndef IO_IMAGE_IMAGE_H
#define IO_IMAGE_IMAGE_H

#include "io/image/format.h"

/* Gives the file's own depth and channels: grey, grey and alpha, RGB or RGBA, with no gamma
 * applied. NaN and infinite floats are replaced. Free with fsy_image_free(), or declare it
 * g_auto(fsy_image). */
bool io_read_image(const char *path, fsy_image *image, GError **error);

/* The same, from a file's bytes. */
bool io_decode_image(const uint8_t *bytes, size_t size, fsy_image *image, GError **error);

/* The same two with the file's tags, which are empty after a failure. `tags` may be NULL. */
bool io_read_tagged(const char *path, fsy_image *image, io_tags *tags, GError **error);
bool io_decode_tagged(const io_source *file, fsy_image *image, io_tags *tags, GError **error);

/* What follows the last dot of the file's name, or NULL. */
const char *io_extension(const char *path);

/* The format that the extension stands for, or NULL. A layer may follow it. */
const io_format *io_named_format(const char *path);

/* Whether the extension, in any letter case, is that of a picture that we read. */
bool io_has_image_extension(const char *path);

/* Whether a file with such an extension holds a clip instead. It reads the file. */
bool io_is_animation(const char *path);

/* The extensions that we write, or else the names of the formats that we read; for g_free(). */
char *io_list_formats(bool written);

/* The format that the extension asks for; PNG where there is none. */
const io_format *io_output_format(const char *path, GError **error);

/* What the format would drop of the image, such as "alpha", or NULL. Only its shape is read. */
const char *io_format_loss(const io_format *format, const fsy_image *image);

/* Converts to the nearest channels and depth that the format has. */
GBytes *io_encode_image(const io_format *format, const fsy_image *image, GError **error);

/* The same with those of the tags that the format holds. `tags` may be NULL. */
GBytes *io_encode_tagged(const io_format *format, const fsy_image *image, const io_tags *tags,
                         GError **error);

/* Encodes by extension, then io_write_file(). */
bool io_write_image(const char *path, const fsy_image *image, GError **error);
bool io_write_image_as(const char *path, const io_format *format, const fsy_image *image,
                       GError **error);
bool io_write_tagged(const char *path, const io_format *format, const fsy_image *image,
                     const io_tags *tags, GError **error);

#endif
