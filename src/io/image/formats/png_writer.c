#include "io/image/formats/png_writer.h"

#include <libdeflate.h>
#include <string.h>

#define SIGNATURE "\x89PNG\r\n\x1a\n"
#define SIGNATURE_BYTES 8
#define HEADER_BYTES 13
#define MOST_CHUNK_BYTES ((size_t)1 << 20) /* some readers refuse chunks of over 8 MB */
#define DEFLATE_LEVEL 1
#define MARGIN 16 /* bytes on each side of a row, which its vectors may reach into */
#define AVERAGE 3 /* the filter */

static const uint8_t colour_types[] = {0, 4, 2, 6}; /* of 1 to 4 channels */

typedef uint8_t byte_run __attribute__((vector_size(16)));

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

uint8_t *png_writer_put_chunk(uint8_t *to, const char *type, const void *data, size_t size)
{
    to = put_word(to, (uint32_t)size);
    memcpy(to, type, 4);
    memcpy(to + 4, data, size);
    return put_word(to + 4 + size, libdeflate_crc32(0, to, 4 + size));
}

GBytes *png_writer_encode(const fsy_image *image, GError **error)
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
    to = png_writer_put_chunk(to, "IHDR", header, sizeof header);
    for (size_t at = 0; at < size; at += MOST_CHUNK_BYTES)
        to = png_writer_put_chunk(to, "IDAT", stream + at, MIN(size - at, MOST_CHUNK_BYTES));
    png_writer_put_chunk(to, "IEND", "", 0);
    return file;
}
