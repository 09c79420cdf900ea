/* A GIF of one picture. One of several is a movie. */
#include "io/image/formats/bitmap.h"

#include <string.h>

enum { SIGNATURE_BYTES = 6, SCREEN_FLAGS = 10, BACKGROUND = 11, HEADER_BYTES = 13 };
enum { EXTENSION = 0x21, PICTURE = 0x2c, PICTURE_FLAGS = 9 };

static bool recognises(const uint8_t *bytes, size_t size)
{
    return size >= SIGNATURE_BYTES && (memcmp(bytes, "GIF87a", SIGNATURE_BYTES) == 0 ||
                                       memcmp(bytes, "GIF89a", SIGNATURE_BYTES) == 0);
}

static size_t palette_bytes(uint8_t flags)
{
    return flags & 0x80 ? (size_t)6 << (flags & 7) : 0;
}

/* stb_image can count the pictures only by decoding them all. */
static bool is_animation(const uint8_t *bytes, size_t size)
{
    bool has_picture = false;
    size_t at = size < HEADER_BYTES ? size : HEADER_BYTES + palette_bytes(bytes[SCREEN_FLAGS]);
    while (at < size && (bytes[at] == PICTURE || bytes[at] == EXTENSION)) {
        if (bytes[at] == PICTURE) {
            if (has_picture || at + PICTURE_FLAGS >= size)
                return has_picture;
            has_picture = true;
            at += PICTURE_FLAGS + palette_bytes(bytes[at + PICTURE_FLAGS]);
        }
        /* Both end in blocks that start with their size, the last being empty. */
        for (at += 2; at < size && bytes[at] > 0;)
            at += 1u + bytes[at];
        at++;
    }
    return false;
}

static bool decode(const io_source *file, fsy_image *image, G_GNUC_UNUSED io_tags *tags,
                   GError **error)
{
    if (file->size < HEADER_BYTES)
        return io_fail(error, IO_CUT_OFF);
    if (is_animation(file->bytes, file->size))
        return io_fail(error, "an animated GIF, where one picture is needed; `fragsynth video "
                              "-extract` saves its frames");
    /* What the picture leaves of the canvas is then clear, as browsers show it. */
    g_autofree uint8_t *bytes = g_memdup2(file->bytes, file->size);
    bytes[BACKGROUND] = 0;
    return bitmap_decode(bytes, file->size, image, error) && bitmap_drop_opaque_alpha(image, error);
}

const io_format io_gif = {
    .name = "GIF",
    .extensions = {"gif"},
    .recognises = recognises,
    .is_animation = is_animation,
    .decode = decode,
};
