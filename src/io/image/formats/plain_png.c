#include "io/image/formats/plain_png.h"

#include <libdeflate.h>
#include <string.h>

#define SIGNATURE "\x89PNG\r\n\x1a\n"
#define SIGNATURE_BYTES 8
#define HEADER_BYTES 13
#define MOST_CHUNK_BYTES ((size_t)1 << 20) /* some readers refuse chunks of over 8 MB */
#define MOST_INFLATION 1032                /* bytes from one, by deflate's design */
#define DEFLATE_LEVEL 1
#define MARGIN 16 /* bytes on each side of a row, which its vectors may reach into */

typedef enum row_filter { NONE, SUB, UP, AVERAGE, PAETH } row_filter;

static const uint8_t colour_types[] = {0, 4, 2, 6}; /* of 1 to 4 channels */

typedef uint8_t byte_run __attribute__((vector_size(16)));
typedef uint8_t pixel_bytes __attribute__((vector_size(8)));
typedef int16_t pixel_sums __attribute__((vector_size(16)));

/* A row in the file's byte order, and the one above it, with zeros to their left. */
typedef struct row_pair {
    uint8_t *row, *above, *memory;
    size_t size, pixel_size, sample_size;
} row_pair;

static row_pair new_row_pair(const fsy_image *image)
{
    size_t size = io_row_bytes(image), pixel_size = size / (size_t)image->width;
    uint8_t *memory = g_malloc0(2 * (size + 2 * MARGIN));
    return (row_pair){memory + MARGIN, memory + size + 3 * MARGIN,          memory, size,
                      pixel_size,      pixel_size / (size_t)image->channels};
}

static void move_down(row_pair *rows)
{
    uint8_t *spare = rows->above;
    rows->above = rows->row;
    rows->row = spare;
}

/* Each row follows a byte that names its filter. */
static size_t filtered_size(const fsy_image *image)
{
    return fsy_image_bytes(image) + (size_t)image->height;
}

/* Reading */

static uint32_t word_at(const uint8_t *bytes)
{
    uint32_t word;
    io_copy_samples(&word, bytes, 1, sizeof word, G_BIG_ENDIAN);
    return word;
}

static bool read_header(const uint8_t *data, fsy_image *shape)
{
    const uint8_t *type = memchr(colour_types, data[9], sizeof colour_types);
    uint32_t width = word_at(data), height = word_at(data + 4);
    if (!type || (data[8] != 8 && data[8] != 16) || data[10] || data[11] || data[12] ||
        MAX(width, height) > FSY_MAX_SIDE)
        return false;
    *shape = (fsy_image){(int)width, (int)height, (int)(type - colour_types) + 1,
                         data[8] == 16 ? FSY_U16 : FSY_U8};
    return true;
}

static bool can_pass_over(const uint8_t *type)
{
    return g_ascii_islower(type[0]) && g_ascii_isalpha(type[1]) && g_ascii_isalpha(type[2]) &&
           g_ascii_isalpha(type[3]) && memcmp(type, "tRNS", 4) != 0 && memcmp(type, "eXIf", 4) != 0;
}

/* Joins the pieces of the deflated stream. Returns its size, or 0. */
static size_t read_chunks(const uint8_t *bytes, size_t size, fsy_image *shape, uint8_t *stream)
{
    size_t joined = 0;
    for (size_t at = SIGNATURE_BYTES, length; at + PNG_CHUNK_OVERHEAD <= size;
         at += length + PNG_CHUNK_OVERHEAD) {
        const uint8_t *type = bytes + at + 4, *data = type + 4;
        length = word_at(bytes + at);
        if (length > size - at - PNG_CHUNK_OVERHEAD ||
            libdeflate_crc32(0, type, length + 4) != word_at(data + length))
            return 0;
        if (at == SIGNATURE_BYTES) {
            if (memcmp(type, "IHDR", 4) != 0 || length != HEADER_BYTES || !read_header(data, shape))
                return 0;
        } else if (memcmp(type, "IDAT", 4) == 0) {
            memcpy(stream + joined, data, length);
            joined += length;
        } else if (!can_pass_over(type)) {
            return memcmp(type, "IEND", 4) == 0 ? joined : 0;
        }
    }
    return 0;
}

static inline pixel_sums load_pixel(const uint8_t *bytes)
{
    pixel_bytes pixel;
    memcpy(&pixel, bytes, sizeof pixel);
    return __builtin_convertvector(pixel, pixel_sums);
}

static inline pixel_sums magnitude(pixel_sums values)
{
    return (values ^ (values >> 15)) - (values >> 15);
}

static inline pixel_sums predict_paeth(pixel_sums left, pixel_sums up, pixel_sums corner)
{
    pixel_sums to_left = magnitude(up - corner), to_up = magnitude(left - corner);
    pixel_sums to_corner = magnitude(left + up - corner - corner);
    pixel_sums other = up ^ ((up ^ corner) & (to_up > to_corner));
    return left ^ ((left ^ other) & ((to_left > to_up) | (to_left > to_corner)));
}

/* A pixel at a time, whatever its size. Spare lanes store junk, which the next pixel replaces. */
static inline void unfilter_as(row_filter filter, const uint8_t *filtered, row_pair rows)
{
    pixel_sums left = {0}, corner = {0};
    for (size_t at = 0; at < rows.size; at += rows.pixel_size) {
        pixel_sums up = load_pixel(rows.above + at);
        pixel_sums guess = filter == SUB       ? left
                           : filter == UP      ? up
                           : filter == AVERAGE ? (left + up) >> 1
                                               : predict_paeth(left, up, corner);
        left = (load_pixel(filtered + at) + guess) & UINT8_MAX;
        corner = up;
        pixel_bytes pixel = __builtin_convertvector(left, pixel_bytes);
        memcpy(rows.row + at, &pixel, sizeof pixel);
    }
}

/* Constants give each filter a loop of its own. */
static bool unfilter_row(const uint8_t *line, row_pair rows)
{
    if (*line == NONE)
        memcpy(rows.row, line + 1, rows.size);
    else if (*line == SUB)
        unfilter_as(SUB, line + 1, rows);
    else if (*line == UP)
        unfilter_as(UP, line + 1, rows);
    else if (*line == AVERAGE)
        unfilter_as(AVERAGE, line + 1, rows);
    else if (*line == PAETH)
        unfilter_as(PAETH, line + 1, rows);
    return *line <= PAETH;
}

static bool inflate_rows(const uint8_t *stream, size_t size, fsy_image *image)
{
    g_autofree uint8_t *lines = g_try_malloc(filtered_size(image) + MARGIN);
    struct libdeflate_decompressor *inflater = libdeflate_alloc_decompressor();
    bool fine = lines && inflater &&
                libdeflate_zlib_decompress(inflater, stream, size, lines, filtered_size(image),
                                           NULL) == LIBDEFLATE_SUCCESS;
    libdeflate_free_decompressor(inflater);
    row_pair rows = new_row_pair(image);
    for (int y = 0; fine && y < image->height; y++, move_down(&rows)) {
        fine = unfilter_row(lines + (size_t)y * (rows.size + 1), rows);
        io_copy_samples(io_row(image, y), rows.row, rows.size / rows.sample_size, rows.sample_size,
                        G_BIG_ENDIAN);
    }
    g_free(rows.memory);
    return fine;
}

bool plain_png_decode(const uint8_t *bytes, size_t size, fsy_image *image)
{
    fsy_image shape = {0};
    g_autofree uint8_t *stream = g_try_malloc(size);
    size_t stream_size = stream ? read_chunks(bytes, size, &shape, stream) : 0;
    if (stream_size > 0 && fsy_image_bytes(&shape) / MOST_INFLATION <= stream_size &&
        io_alloc_image(image, shape.width, shape.height, shape.channels, shape.depth, NULL) &&
        inflate_rows(stream, stream_size, image))
        return true;
    fsy_image_free(image);
    return false;
}

/* Writing */

/* One filter for all rows costs a few percent on paintings: see tests/bench/bench_png.c. */
static void filter_rows(const fsy_image *image, uint8_t *lines)
{
    row_pair rows = new_row_pair(image);
    for (int y = 0; y < image->height; y++, move_down(&rows), lines += rows.size) {
        io_copy_samples(rows.row, io_row(image, y), rows.size / rows.sample_size, rows.sample_size,
                        G_BIG_ENDIAN);
        *lines++ = AVERAGE;
        for (size_t at = 0; at < rows.size; at += sizeof(byte_run)) {
            byte_run own, left, up;
            memcpy(&own, rows.row + at, sizeof own);
            memcpy(&left, rows.row + at - rows.pixel_size, sizeof left);
            memcpy(&up, rows.above + at, sizeof up);
            own -= (left & up) + ((left ^ up) >> 1);
            memcpy(lines + at, &own, sizeof own);
        }
    }
    g_free(rows.memory);
}

/* Returns the stream's size, or 0 if out of memory. */
static size_t deflate_rows(const fsy_image *image, uint8_t **stream)
{
    size_t size = filtered_size(image), room = libdeflate_zlib_compress_bound(NULL, size);
    g_autofree uint8_t *lines = g_try_malloc(size + MARGIN);
    *stream = g_try_malloc(room);
    struct libdeflate_compressor *deflater =
        lines && *stream ? libdeflate_alloc_compressor(DEFLATE_LEVEL) : NULL;
    if (!deflater)
        return 0;
    filter_rows(image, lines);
    size = libdeflate_zlib_compress(deflater, lines, size, *stream, room);
    libdeflate_free_compressor(deflater);
    return size;
}

static uint8_t *put_word(uint8_t *to, uint32_t word)
{
    io_copy_samples(to, &word, 1, sizeof word, G_BIG_ENDIAN);
    return to + sizeof word;
}

uint8_t *plain_png_put_chunk(uint8_t *to, const char *type, const void *data, size_t size)
{
    to = put_word(to, (uint32_t)size);
    memcpy(to, type, 4);
    memcpy(to + 4, data, size);
    return put_word(to + 4 + size, libdeflate_crc32(0, to, 4 + size));
}

GBytes *plain_png_encode(const fsy_image *image, GError **error)
{
    g_autofree uint8_t *stream = NULL;
    size_t size = deflate_rows(image, &stream);
    if (size == 0) {
        (void)io_fail(error, "out of memory");
        return NULL;
    }
    size_t chunk_count = 2 + (size + MOST_CHUNK_BYTES - 1) / MOST_CHUNK_BYTES;
    uint8_t *to, header[HEADER_BYTES] = {[8] = image->depth == FSY_U16 ? 16 : 8,
                                         colour_types[image->channels - 1]};
    GBytes *file = io_new_file(SIGNATURE, SIGNATURE_BYTES,
                               HEADER_BYTES + size + chunk_count * PNG_CHUNK_OVERHEAD, &to, error);
    if (!file)
        return NULL;
    put_word(put_word(header, (uint32_t)image->width), (uint32_t)image->height);
    to = plain_png_put_chunk(to, "IHDR", header, sizeof header);
    for (size_t at = 0; at < size; at += MOST_CHUNK_BYTES)
        to = plain_png_put_chunk(to, "IDAT", stream + at, MIN(size - at, MOST_CHUNK_BYTES));
    plain_png_put_chunk(to, "IEND", "", 0);
    return file;
}
