#include "gpu/state.h"

#include "base/image.h"
#include "base/maths.h"

#include <string.h>

/* Copies `bytes` of each of `count` items, and zeroes `padding` more after each. */
static inline void copy_items(uint8_t *to, size_t to_stride, const uint8_t *from,
                              size_t from_stride, size_t count, size_t bytes, size_t padding)
{
    for (size_t i = 0; i < count; i++, to += to_stride, from += from_stride) {
        memcpy(to, from, bytes);
        memset(to + bytes, 0, padding);
    }
}

/* Between RGB and RGBA bytes, two pixels a word: every frame of a clip goes both ways. Each returns
 * how many pixels it did, short of the last, past which a word would reach. */
#define IS_LITTLE_ENDIAN (__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__)
#define THREE_BYTES UINT64_C(0xffffff)

static size_t spread_rgb(uint8_t *to, const uint8_t *from, size_t count)
{
    size_t i = 0;
    for (uint64_t word; IS_LITTLE_ENDIAN && i + 2 < count; i += 2) {
        memcpy(&word, from + 3 * i, sizeof word);
        word = (word & THREE_BYTES) | (word << 8 & THREE_BYTES << 32);
        memcpy(to + 4 * i, &word, sizeof word);
    }
    return i;
}

static size_t pack_rgb(uint8_t *to, const uint8_t *from, size_t count)
{
    size_t i = 0;
    for (uint64_t word; IS_LITTLE_ENDIAN && i + 2 < count; i += 2) {
        memcpy(&word, from + 4 * i, sizeof word);
        word = (word & THREE_BYTES) | (word >> 8 & THREE_BYTES << 24);
        memcpy(to + 3 * i, &word, sizeof word);
    }
    return i;
}

/* Constant sizes turn the common cases into plain moves. */
static void copy_strided(uint8_t *to, size_t to_stride, const uint8_t *from, size_t from_stride,
                         size_t count, size_t bytes, size_t padding)
{
    size_t done = 0;
    if (bytes == 3 && from_stride == 3 && padding == 1)
        done = spread_rgb(to, from, count);
    else if (bytes == 3 && to_stride == 3 && from_stride == 4)
        done = pack_rgb(to, from, count);
    to += done * to_stride;
    from += done * from_stride;
    count -= done;
    if (bytes == to_stride && bytes == from_stride)
        memcpy(to, from, count * bytes);
    else if (bytes == 4 && padding == 0)
        copy_items(to, to_stride, from, from_stride, count, 4, 0);
    else if (bytes == 3 && padding == 1)
        copy_items(to, to_stride, from, from_stride, count, 3, 1);
    else if (bytes == 3 && padding == 0)
        copy_items(to, to_stride, from, from_stride, count, 3, 0);
    else if (bytes == 2 && padding == 2)
        copy_items(to, to_stride, from, from_stride, count, 2, 2);
    else if (bytes == 1 && padding == 0)
        copy_items(to, to_stride, from, from_stride, count, 1, 0);
    else
        copy_items(to, to_stride, from, from_stride, count, bytes, padding);
}

void image_to_texels(const fsy_image *image, int first_channel, void *texels, int texel_channels)
{
    size_t sample = depth_bytes(image->depth);
    size_t texel = (size_t)texel_channels * sample;
    size_t used = (size_t)min_int(image->channels - first_channel, texel_channels) * sample;
    copy_strided(texels, texel, (const uint8_t *)image->pixels + (size_t)first_channel * sample,
                 (size_t)image->channels * sample, (size_t)image->width * (size_t)image->height,
                 used, texel - used);
}

void texels_to_image(const void *texels, int texel_channels, fsy_image *image, int first_channel)
{
    size_t sample = depth_bytes(image->depth);
    size_t used = (size_t)min_int(image->channels - first_channel, texel_channels) * sample;
    copy_strided((uint8_t *)image->pixels + (size_t)first_channel * sample,
                 (size_t)image->channels * sample, texels, (size_t)texel_channels * sample,
                 (size_t)image->width * (size_t)image->height, used, 0);
}
