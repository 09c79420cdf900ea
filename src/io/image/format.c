#include "io/image/format.h"

#include <float.h>
#include <inttypes.h>
#include <math.h>
#include <string.h>

bool io_alloc_image(fsy_image *image, int64_t width, int64_t height, int channels, fsy_depth depth,
                    GError **error)
{
    if (width != (int)width || height != (int)height)
        return io_fail(error, "the image is %" PRId64 "x%" PRId64 "; the limit is %d a side", width,
                       height, FSY_MAX_SIDE);
    return io_check(fsy_image_alloc(image, (int)width, (int)height, channels, depth), error);
}

bool io_check_size(int64_t width, int64_t height, GError **error)
{
    g_auto(fsy_image) untouched = {0};
    return io_alloc_image(&untouched, width, height, 1, FSY_U8, error);
}

void io_copy_samples(void *to, const void *from, size_t count, size_t size, int file_order)
{
    if (size == 1 || file_order == G_BYTE_ORDER) {
        memcpy(to, from, count * size);
        return;
    }
    for (size_t start = 0; size == 2 && start < count * size; start += size) {
        uint16_t sample;
        memcpy(&sample, (const uint8_t *)from + start, sizeof sample);
        sample = GUINT16_SWAP_LE_BE(sample);
        memcpy((uint8_t *)to + start, &sample, sizeof sample);
    }
    for (size_t start = 0; size > 2 && start < count * size; start += size) {
        for (size_t i = 0; i < size; i++)
            ((uint8_t *)to)[start + i] = ((const uint8_t *)from)[start + size - 1 - i];
    }
}

uint32_t io_read_number(const uint8_t *bytes, size_t size, int file_order)
{
    uint32_t number = 0;
    for (size_t i = 0; i < size; i++)
        number = number << 8 | bytes[file_order == G_BIG_ENDIAN ? i : size - 1 - i];
    return number;
}

/* By continued fractions. */
void io_nearest_fraction(double value, uint32_t fraction[2])
{
    double above[2] = {0, 1}, below[2] = {1, 0};
    double rest = value = fmin(fmax(value, 0), INT32_MAX);
    while (true) {
        double next_above = floor(rest) * above[1] + above[0];
        double next_below = floor(rest) * below[1] + below[0];
        if (!(next_above <= INT32_MAX && next_below <= INT32_MAX))
            break;
        above[0] = above[1], above[1] = next_above;
        below[0] = below[1], below[1] = next_below;
        if (fabs(above[1] / below[1] - value) <= value * FLT_EPSILON)
            break;
        rest = 1 / (rest - floor(rest));
    }
    fraction[0] = (uint32_t)above[1];
    fraction[1] = (uint32_t)below[1];
}

GBytes *io_new_file(const void *header, size_t header_size, size_t body_size, uint8_t **body,
                    GError **error)
{
    uint8_t *bytes = g_try_malloc(header_size + body_size);
    *body = NULL;
    if (!bytes) {
        (void)io_fail(error, "out of memory");
        return NULL;
    }
    memcpy(bytes, header, header_size);
    *body = bytes + header_size;
    return g_bytes_new_take(bytes, header_size + body_size);
}

/* The same count, or else colour for grey with alpha, or else that without alpha, or else grey for
 * colour or the reverse; or 0. */
static int nearest_channels(const io_format *format, int channels)
{
    if (format->channels == IO_ANY_CHANNELS)
        return channels;
    int opaque = channels >= 3 ? 3 : 1;
    const int choices[] = {channels, channels == 2 ? 4 : channels, opaque, 4 - opaque};
    for (size_t i = 0; channels <= 4 && i < G_N_ELEMENTS(choices); i++) {
        if (format->channels & IO_SET(choices[i]))
            return choices[i];
    }
    return 0;
}

static fsy_depth nearest_depth(const io_format *format, fsy_depth depth)
{
    return format->depths & IO_SET(depth) ? depth : (fsy_depth)g_bit_nth_msf(format->depths, -1);
}

fsy_image io_stored_shape(const io_format *format, const fsy_image *image)
{
    return (fsy_image){image->width, image->height, nearest_channels(format, image->channels),
                       nearest_depth(format, image->depth)};
}
