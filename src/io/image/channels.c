#include "io/image/channels.h"

#include "io/image/format.h"

#include <string.h>

static const float luma[3] = {0.299f, 0.587f, 0.114f}; /* Rec. 601 */

static size_t pixel_count(const fsy_image *image)
{
    return (size_t)image->width * (size_t)image->height;
}

static size_t sample_bytes(const fsy_image *image)
{
    return fsy_image_bytes(image) / io_sample_count(image);
}

/* Inlined for each sample size, which makes the comparisons plain ones. */
static inline bool any_colour(const fsy_image *image, size_t size)
{
    const uint8_t *pixel = image->pixels;
    for (size_t i = pixel_count(image); i > 0; i--, pixel += size * (size_t)image->channels) {
        if (memcmp(pixel, pixel + size, 2 * size) != 0)
            return true;
    }
    return false;
}

static bool has_colour(const fsy_image *image)
{
    if (image->channels < 3)
        return false;
    return image->depth == FSY_U8 ? any_colour(image, 1) : any_colour(image, sample_bytes(image));
}

static bool has_float_alpha(const fsy_image *image)
{
    size_t step = (size_t)image->channels;
    for (size_t i = step - 1, count = io_sample_count(image); i < count; i += step) {
        if (((const float *)image->pixels)[i] != 1)
            return true;
    }
    return false;
}

/* In integers, opaque is all ones. */
static bool has_alpha(const fsy_image *image)
{
    if (image->channels % 2 != 0)
        return false;
    if (image->depth == FSY_F32)
        return has_float_alpha(image);
    size_t size = sample_bytes(image), step = size * (size_t)image->channels;
    const uint8_t *bytes = image->pixels;
    for (size_t end = step, total = fsy_image_bytes(image); end <= total; end += step) {
        if ((bytes[end - size] & bytes[end - 1]) != UINT8_MAX)
            return true;
    }
    return false;
}

int io_used_channels(const fsy_image *image)
{
    if (image->channels > 4)
        return image->channels;
    return (has_colour(image) ? 3 : 1) + (has_alpha(image) ? 1 : 0);
}

static inline void copy_strided(uint8_t *to, size_t to_step, const uint8_t *from, size_t from_step,
                                size_t count, size_t size)
{
    for (; count > 0; count--, to += to_step, from += from_step)
        memcpy(to, from, size);
}

static void copy_channel(fsy_image *to, size_t to_channel, const fsy_image *from,
                         size_t from_channel)
{
    size_t to_step = (size_t)to->channels, from_step = (size_t)from->channels;
    size_t count = pixel_count(from);
    if (from->depth == FSY_U8 && to->depth == FSY_U8) {
        copy_strided((uint8_t *)to->pixels + to_channel, to_step,
                     (const uint8_t *)from->pixels + from_channel, from_step, count, 1);
        return;
    }
    /* A float holds 16 bits exactly. */
    for (size_t i = 0; i < count; i++)
        fsy_image_set(to, i * to_step + to_channel,
                      fsy_image_get(from, i * from_step + from_channel));
}

static void store_luma(fsy_image *to, const fsy_image *from)
{
    for (size_t i = 0, count = pixel_count(from); i < count; i++) {
        float sum = 0;
        for (size_t c = 0; c < 3; c++)
            sum += luma[c] * fsy_image_get(from, i * (size_t)from->channels + c);
        fsy_image_set(to, i * (size_t)to->channels, sum);
    }
}

static void convert_channels(fsy_image *to, const fsy_image *from)
{
    size_t to_last = (size_t)to->channels - 1;
    if (to->channels < 3 && has_colour(from)) {
        store_luma(to, from);
    } else {
        for (size_t c = 0; c < (to->channels < 3 ? 1 : 3); c++)
            copy_channel(to, c, from, from->channels < 3 ? 0 : c);
    }
    if (to->channels % 2 != 0)
        return;
    if (from->channels % 2 == 0) {
        copy_channel(to, to_last, from, (size_t)from->channels - 1);
        return;
    }
    for (size_t i = to_last, count = io_sample_count(to); i < count; i += to_last + 1)
        fsy_image_set(to, i, 1.0f);
}

bool io_convert(const fsy_image *image, int channels, fsy_depth depth, fsy_image *converted,
                GError **error)
{
    if (channels != image->channels && MAX(channels, image->channels) > 4)
        return io_fail(error, "cannot turn %d channels into %d", image->channels, channels);
    if (!io_alloc_image(converted, image->width, image->height, channels, depth, error))
        return false;
    if (channels != image->channels)
        convert_channels(converted, image);
    else if (depth == image->depth)
        memcpy(converted->pixels, image->pixels, fsy_image_bytes(image));
    else
        for (size_t c = 0; c < (size_t)channels; c++)
            copy_channel(converted, c, image, c);
    return true;
}

bool io_set_channels(fsy_image *image, int channels, GError **error)
{
    if (channels == image->channels)
        return true;
    fsy_image converted;
    if (!io_convert(image, channels, image->depth, &converted, error))
        return false;
    fsy_image_free(image);
    *image = converted;
    return true;
}

void io_put_over_black(fsy_image *image, float black)
{
    size_t colours = (size_t)image->channels - 1;
    for (size_t at = 0, count = io_sample_count(image); at < count; at += colours + 1) {
        float alpha = MAX(fsy_image_get(image, at + colours), 0);
        for (size_t c = 0; alpha < 1 && c < colours; c++)
            fsy_image_set(image, at + c, black + alpha * (fsy_image_get(image, at + c) - black));
    }
}
