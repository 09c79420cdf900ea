#include "io/image/formats/dpx/pixels.h"

#include "io/image/format.h"

#include <string.h>

#define WORD_BYTES 4
#define WORD_BITS 32
#define TENS_A_WORD 3

static size_t row_samples(const fsy_image *image)
{
    return (size_t)image->width * (size_t)image->channels;
}

static size_t divide_up(size_t number, size_t divisor)
{
    return (number + divisor - 1) / divisor;
}

static size_t pad_to_word(size_t bytes)
{
    return divide_up(bytes, WORD_BYTES) * WORD_BYTES;
}

static uint32_t largest_code(int bits)
{
    return (1u << bits) - 1;
}

static uint16_t rescale(uint32_t sample, uint32_t from_most, uint32_t to_most)
{
    return (uint16_t)((sample * to_most + from_most / 2) / from_most);
}

/* Reading */

static uint32_t word_at(const uint8_t *data, size_t index, int byte_order)
{
    uint32_t word;
    memcpy(&word, data + index * WORD_BYTES, sizeof word);
    return byte_order == G_BYTE_ORDER ? word : GUINT32_SWAP_LE_BE(word);
}

/* Colour starts at the top of a word, and grey at the bottom. `first` counts samples in `data`. */
static void unpack_tens(const dpx_layout *layout, const uint8_t *data, size_t first, size_t count,
                        bool is_grey, uint16_t *codes)
{
    size_t spare = layout->packing == DPX_FILLED_A ? 2 : 0;
    for (size_t i = 0; i < count; i++) {
        size_t slot = (first + i) % TENS_A_WORD;
        uint32_t word = word_at(data, (first + i) / TENS_A_WORD, layout->byte_order);
        codes[i] = word >> (spare + 10 * (is_grey ? slot : 2 - slot)) & largest_code(10);
    }
}

/* They start at the bottom of a word, and go on at the bottom of the next. */
static void unpack_packed_twelves(const uint8_t *row, size_t count, int byte_order, uint16_t *codes)
{
    for (size_t i = 0; i < count; i++) {
        size_t index = 12 * i / WORD_BITS, shift = 12 * i % WORD_BITS;
        uint32_t bits = word_at(row, index, byte_order) >> shift;
        if (shift + 12 > WORD_BITS)
            bits |= word_at(row, index + 1, byte_order) << (WORD_BITS - shift);
        codes[i] = bits & largest_code(12);
    }
}

static bool is_packed(const dpx_layout *layout)
{
    return layout->bits == 12 && layout->packing == DPX_PACKED;
}

static size_t bytes_of(const dpx_layout *layout, size_t samples)
{
    if (layout->bits == 10)
        return divide_up(samples, TENS_A_WORD) * WORD_BYTES;
    if (is_packed(layout))
        return divide_up(12 * samples, WORD_BITS) * WORD_BYTES;
    return layout->bits == 8 ? samples : 2 * samples;
}

/* A stride of 0 stands for rows that run on. */
static void unpack_row(const dpx_layout *layout, const uint8_t *data, size_t stride,
                       const fsy_image *image, int y)
{
    size_t count = row_samples(image);
    const uint8_t *row = data + (size_t)y * stride;
    void *samples = io_row(image, y);
    uint16_t *codes = samples;
    if (layout->bits == 10) {
        size_t first = stride == 0 ? (size_t)y * count : 0;
        unpack_tens(layout, row, first, count, image->channels == 1, codes);
    } else if (is_packed(layout)) {
        unpack_packed_twelves(row, count, layout->byte_order, codes);
    } else {
        io_copy_samples(samples, row, count, layout->bits == 8 ? 1 : 2, layout->byte_order);
        int spare = layout->packing == DPX_FILLED_A ? 4 : 0;
        for (size_t i = 0; layout->bits == 12 && i < count; i++)
            codes[i] = codes[i] >> spare & largest_code(12);
    }
}

static void scale_to_16_bits(const fsy_image *image, int bits)
{
    uint32_t most = largest_code(bits);
    g_autofree uint16_t *scaled = g_new(uint16_t, most + 1);
    for (uint32_t code = 0; code <= most; code++)
        scaled[code] = rescale(code, most, UINT16_MAX);
    uint16_t *samples = image->pixels;
    for (size_t i = 0, count = io_sample_count(image); i < count; i++)
        samples[i] = scaled[samples[i]];
}

static void reverse_four_bytes(const fsy_image *image)
{
    uint32_t *pixels = image->pixels;
    for (size_t i = 0, count = io_sample_count(image) / 4; i < count; i++)
        pixels[i] = GUINT32_SWAP_LE_BE(pixels[i]);
}

bool dpx_unpack(const dpx_layout *layout, const uint8_t *data, size_t size, fsy_image *image,
                GError **error)
{
    size_t rows = (size_t)image->height, stride = bytes_of(layout, row_samples(image));
    bool runs_on = layout->bits == 10 && layout->rows_run_on;
    if (size < (runs_on ? bytes_of(layout, io_sample_count(image)) : rows * stride))
        return io_fail(error, IO_CUT_OFF);
    /* The standard pads each row to a whole word, but many programs do not. Only the size tells. */
    if (size >= rows * pad_to_word(stride))
        stride = pad_to_word(stride);
    for (int y = 0; y < image->height; y++)
        unpack_row(layout, data, runs_on ? 0 : stride, image, y);
    if (layout->bits % 8 != 0)
        scale_to_16_bits(image, layout->bits);
    if (layout->is_reversed)
        reverse_four_bytes(image);
    return true;
}

/* Writing */

/* Other programs expect rows of 8 bits to be padded, and those of 12 or 16 not to be. */
size_t dpx_packed_row_bytes(const fsy_image *image, int bits)
{
    size_t bytes = bytes_of(&(dpx_layout){bits, DPX_FILLED_A}, row_samples(image));
    return bits == 8 ? pad_to_word(bytes) : bytes;
}

static void pack_tens(const uint16_t *samples, size_t count, uint8_t *data)
{
    for (size_t i = 0; i < count; i += TENS_A_WORD, data += WORD_BYTES) {
        uint32_t word = 0;
        for (size_t slot = 0; slot < TENS_A_WORD; slot++)
            word = word << 10 | rescale(samples[i + slot], UINT16_MAX, largest_code(10));
        word = GUINT32_TO_BE(word << 2);
        memcpy(data, &word, sizeof word);
    }
}

static void pack_twelves(const uint16_t *samples, size_t count, uint8_t *data)
{
    for (size_t i = 0; i < count; i++) {
        uint16_t filled = (uint16_t)(rescale(samples[i], UINT16_MAX, largest_code(12)) << 4);
        filled = GUINT16_TO_BE(filled);
        memcpy(data + i * sizeof filled, &filled, sizeof filled);
    }
}

void dpx_pack(const fsy_image *image, int bits, uint8_t *data)
{
    size_t count = row_samples(image), stride = dpx_packed_row_bytes(image, bits);
    for (int y = 0; y < image->height; y++, data += stride) {
        const void *samples = io_row(image, y);
        if (bits == 8) {
            memcpy(data, samples, count);
            memset(data + count, 0, stride - count);
        } else if (bits == 10) {
            pack_tens(samples, count, data);
        } else if (bits == 12) {
            pack_twelves(samples, count, data);
        } else {
            io_copy_samples(data, samples, count, 2, G_BIG_ENDIAN);
        }
    }
}
