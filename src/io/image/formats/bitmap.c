/* BMP, GIF and TGA, which ebsynth reads, through the library that it uses: stb_image. */
#include "io/image/formats/bitmap.h"

#include "io/image/channels.h"

#include <stb_image.h>
#include <stdlib.h>
#include <string.h>

#define TGA_HEADER_BYTES 18
#define TGA_RUN_LENGTH 8 /* a bit of the image type */

/* stb_image fills what a short file lacks and says nothing, so we watch what it asks for. */
typedef struct source {
    const uint8_t *bytes;
    size_t size, position;
    const char *read_ahead; /* the library's own buffer, the first that it fills */
    bool cut_off;
} source;

static int read_bytes(void *user, char *bytes, int wanted)
{
    source *source = user;
    size_t count = MIN((size_t)wanted, source->size - source->position);
    if (!source->read_ahead)
        source->read_ahead = bytes;
    source->cut_off |= bytes == source->read_ahead ? count == 0 : count < (size_t)wanted;
    memcpy(bytes, source->bytes + source->position, count);
    source->position += count;
    return (int)count;
}

static void skip_bytes(void *user, int count)
{
    source *source = user;
    source->position += MIN((size_t)count, source->size - source->position);
}

static int at_end(void *user)
{
    const source *source = user;
    return source->position == source->size;
}

static bool is_tga(const uint8_t *bytes, size_t size)
{
    if (size < TGA_HEADER_BYTES)
        return false;
    int has_palette = bytes[1], type = bytes[2] & ~TGA_RUN_LENGTH;
    return has_palette <= 1 && type >= 1 && type <= 3 &&
           stbi_info_from_memory(bytes, TGA_HEADER_BYTES, NULL, NULL, NULL);
}

bool bitmap_decode(const uint8_t *bytes, size_t size, fsy_image *image, GError **error)
{
    static const stbi_io_callbacks callbacks = {read_bytes, skip_bytes, at_end};
    int width, height, channels;
    if (!stbi_info_from_memory(bytes, (int)MIN(size, G_MAXINT), &width, &height, &channels))
        return io_fail(error, "bad image: its header is damaged");
    /* A BMP whose top row comes first has a negative height. */
    if (!io_alloc_image(image, width, llabs(height), channels, FSY_U8, error))
        return false;
    source source = {.bytes = bytes, .size = size};
    stbi_uc *pixels =
        stbi_load_from_callbacks(&callbacks, &source, &width, &height, &channels, image->channels);
    if (!pixels)
        return io_fail(error, "bad image: %s", source.cut_off ? IO_CUT_OFF : stbi_failure_reason());
    bool whole = !source.cut_off && width == image->width && height == image->height;
    if (whole)
        memcpy(image->pixels, pixels, fsy_image_bytes(image));
    stbi_image_free(pixels);
    return whole || io_fail(error, IO_CUT_OFF);
}

bool bitmap_drop_opaque_alpha(fsy_image *image, GError **error)
{
    return io_used_channels(image) % 2 == 0 || io_set_channels(image, 3, error);
}

static bool decode(const io_source *file, fsy_image *image, G_GNUC_UNUSED io_tags *tags,
                   GError **error)
{
    return bitmap_decode(file->bytes, file->size, image, error);
}

const io_format io_tga = {
    .name = "TGA",
    .extensions = {"tga"},
    .recognises = is_tga,
    .decode = decode,
};
