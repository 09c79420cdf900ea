/* BMP has seven kinds of header, and stb_image misreads or refuses most. So a file is restated with
 * the one that it reads well, BITMAPV4HEADER, and with nothing between its parts. */
#include "io/image/formats/bitmap.h"

#include <string.h>

/* Sizes of the file's header, and of the kinds of header after it. */
enum { FILE_HEADER = 14, CORE = 12, INFO = 40, V3 = 56, V4 = 108, V5 = 124 };

/* Offsets of fields in the file. */
enum {
    PIXELS_AT = 10,
    HEADER_SIZE = 14,
    WIDTH = 18,
    HEIGHT = 22,
    PLANES = 26,
    BITS = 28,
    COMPRESSION = 30,
    MASKS = 54,
    COLOUR_SPACE = 70,
    PROFILE_AT = 126,
    PROFILE_SIZE = 130,
};
enum { CORE_HEIGHT = 20, CORE_BITS = 24 };

enum { PLAIN, RLE8, RLE4, BIT_FIELDS, ALPHA_BIT_FIELDS = 6 };
enum { END_OF_ROW, END_OF_PICTURE, JUMP }; /* what may follow a run of 0 pixels */

#define PALETTE_ENTRIES 256
#define EMBEDDED_PROFILE "DEBM"

typedef struct header {
    uint32_t size, pixels_at, bits, compression, masks[4];
    int64_t width, height; /* the height is negative if the top row comes first */
} header;

static bool recognises(const uint8_t *bytes, size_t size)
{
    /* After "BM" and three numbers comes the second header's size, which is small. */
    return size >= 18 && memcmp(bytes, "BM", 2) == 0 && memcmp(bytes + 15, "\0\0\0", 3) == 0;
}

/* 0 past the file's end. */
static uint32_t get(const io_source *file, size_t at, size_t size)
{
    return at + size <= file->size ? io_read_number(file->bytes + at, size, G_LITTLE_ENDIAN) : 0;
}

static void put(uint8_t *file, size_t at, uint32_t number)
{
    io_copy_samples(file + at, &number, 1, sizeof number, G_LITTLE_ENDIAN);
}

static header read_header(const io_source *file)
{
    header head = {.size = get(file, HEADER_SIZE, 4), .pixels_at = get(file, PIXELS_AT, 4)};
    bool is_core = head.size == CORE;
    head.width = is_core ? (int32_t)get(file, WIDTH, 2) : (int32_t)get(file, WIDTH, 4);
    head.height = is_core ? (int32_t)get(file, CORE_HEIGHT, 2) : (int32_t)get(file, HEIGHT, 4);
    head.bits = get(file, is_core ? CORE_BITS : BITS, 2);
    head.compression = head.size >= INFO ? get(file, COMPRESSION, 4) : PLAIN;
    /* The masks follow a header that is too short to hold them. */
    size_t masks = head.size >= V3 || head.compression == ALPHA_BIT_FIELDS ? 4 : 3;
    if (head.compression == ALPHA_BIT_FIELDS)
        head.compression = BIT_FIELDS;
    for (size_t i = 0; head.compression == BIT_FIELDS && i < masks; i++)
        head.masks[i] = get(file, MASKS + 4 * i, 4);
    return head;
}

/* Into rows of one byte a pixel. Pixels that the file skips keep the palette's first colour. */
static bool expand_runs(const io_source *file, const header *head, uint8_t *rows, size_t row_size)
{
    size_t x = 0, y = 0, height = (size_t)ABS(head->height), at = head->pixels_at;
    size_t in_a_byte = head->compression == RLE4 ? 2 : 1;
    while (y < height && at + 2 <= file->size) {
        size_t count = file->bytes[at], code = file->bytes[at + 1];
        at += 2;
        if (count == 0 && code == END_OF_PICTURE)
            return true;
        if (count == 0 && code <= JUMP) {
            x = code == JUMP ? x + get(file, at, 1) : 0;
            y += code == JUMP ? get(file, at + 1, 1) : 1;
            at += code == JUMP ? 2 : 0;
            continue;
        }
        for (size_t i = 0; i < (count ? count : code) && x < row_size; i++, x++) {
            size_t byte = count ? code : get(file, at + i / in_a_byte, 1);
            rows[y * row_size + x] = (uint8_t)(in_a_byte == 1 ? byte
                                               : i % 2        ? byte & 15
                                                              : byte >> 4);
        }
        if (count == 0) /* listed pixels fill whole words */
            at += (code + 2 * in_a_byte - 1) / (2 * in_a_byte) * 2;
    }
    return y >= height;
}

static void restate_header(const io_source *file, const header *head, uint8_t *plain)
{
    plain[0] = 'B', plain[1] = 'M';
    put(plain, PIXELS_AT, head->pixels_at);
    put(plain, HEADER_SIZE, V4);
    put(plain, WIDTH, (uint32_t)head->width);
    put(plain, HEIGHT, (uint32_t)head->height);
    put(plain, PLANES, 1);
    put(plain, BITS, head->bits);
    put(plain, COMPRESSION, head->compression);
    for (size_t i = 0; i < G_N_ELEMENTS(head->masks); i++)
        put(plain, MASKS + 4 * i, head->masks[i]);
    size_t entry = head->size == CORE ? 3 : 4;
    for (size_t i = 0; head->bits <= 8 && i < PALETTE_ENTRIES; i++)
        put(plain, FILE_HEADER + V4 + 4 * i, get(file, FILE_HEADER + head->size + entry * i, 3));
}

static GBytes *read_profile(const io_source *file, const header *head)
{
    if (head->size < V5 || memcmp(file->bytes + COLOUR_SPACE, EMBEDDED_PROFILE, 4) != 0)
        return NULL;
    size_t at = (size_t)FILE_HEADER + get(file, PROFILE_AT, 4), size = get(file, PROFILE_SIZE, 4);
    return size > 0 && at + size <= file->size ? g_bytes_new(file->bytes + at, size) : NULL;
}

static bool decode(const io_source *file, fsy_image *image, io_tags *tags, GError **error)
{
    header head = read_header(file), restated = head;
    if (head.pixels_at > file->size || FILE_HEADER + head.size > file->size)
        return io_fail(error, IO_CUT_OFF);
    if (head.compression > BIT_FIELDS || head.bits == 0 || head.bits > 32 ||
        head.pixels_at < FILE_HEADER + head.size)
        return io_fail(error, "a damaged BMP file, or one of a rare kind: save it as PNG");
    if (!io_check_size(head.width, ABS(head.height), error))
        return false;
    bool has_runs = head.compression == RLE8 || head.compression == RLE4;
    if (has_runs)
        restated.bits = 8, restated.compression = PLAIN;
    restated.pixels_at = FILE_HEADER + V4 + (restated.bits <= 8 ? 4 * PALETTE_ENTRIES : 0);
    size_t row_size = ((size_t)head.width * restated.bits + 31) / 32 * 4;
    size_t size = row_size * (size_t)ABS(head.height);
    if (!has_runs)
        size = MIN(size, file->size - head.pixels_at);
    g_autofree uint8_t *plain = g_try_malloc0(restated.pixels_at + size);
    if (!plain)
        return io_fail(error, "out of memory");
    restate_header(file, &restated, plain);
    if (!has_runs)
        memcpy(plain + restated.pixels_at, file->bytes + head.pixels_at, size);
    else if (!expand_runs(file, &head, plain + restated.pixels_at, row_size))
        return io_fail(error, IO_CUT_OFF);
    tags->colour.icc = read_profile(file, &head);
    /* With the other headers it stays, since the fingerprints of stored frames include it. */
    bool drops_opaque_alpha = head.masks[3] && head.size < V4;
    return bitmap_decode(plain, restated.pixels_at + size, image, error) &&
           (!drops_opaque_alpha || bitmap_drop_opaque_alpha(image, error));
}

const io_format io_bmp = {
    .name = "BMP",
    .extensions = {"bmp"},
    .recognises = recognises,
    .decode = decode,
};
