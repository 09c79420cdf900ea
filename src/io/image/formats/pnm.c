/* The Netpbm formats PBM, PGM and PPM, plain or raw, and their float sibling PFM. */
#include "io/image/format.h"

#include <math.h>
#include <string.h>

#define WORD_CAPACITY 64

typedef struct reader {
    const uint8_t *next, *end;
    size_t longest_word;
} reader;

static bool has_magic(const uint8_t *bytes, size_t size, const char *kinds)
{
    return size >= 3 && bytes[0] == 'P' && bytes[1] != 0 && strchr(kinds, bytes[1]) &&
           (g_ascii_isspace(bytes[2]) || bytes[2] == '#');
}

static bool is_pnm(const uint8_t *bytes, size_t size)
{
    return has_magic(bytes, size, "123456");
}

static bool is_pfm(const uint8_t *bytes, size_t size)
{
    return has_magic(bytes, size, "Ff");
}

static void skip_comment(reader *in)
{
    if (in->next < in->end && *in->next == '#') {
        while (in->next < in->end && *in->next != '\n' && *in->next != '\r')
            in->next++;
    }
}

static bool read_word(reader *in, char word[WORD_CAPACITY], GError **error)
{
    for (skip_comment(in); in->next < in->end && g_ascii_isspace(*in->next); skip_comment(in))
        in->next++;
    size_t length = 0;
    for (; length < in->longest_word && in->next < in->end; in->next++) {
        if (g_ascii_isspace(*in->next) || *in->next == '#')
            break;
        word[length++] = g_ascii_isgraph(*in->next) ? (char)*in->next : '?';
    }
    word[length] = 0;
    return length > 0 || io_fail(error, IO_CUT_OFF);
}

static bool read_number(reader *in, gint64 low, gint64 high, gint64 *value, GError **error)
{
    char word[WORD_CAPACITY];
    if (!read_word(in, word, error))
        return false;
    return g_ascii_string_to_signed(word, 10, low, high, value, NULL) ||
           io_fail(error, "found '%s' where a number from %.0f to %.0f belongs", word, (double)low,
                   (double)high);
}

/* One white space ends the header, or CR LF if the file is longer by just that much. */
static bool find_raster(reader *in, size_t size, GError **error)
{
    skip_comment(in);
    size_t left = (size_t)(in->end - in->next);
    if (left <= size)
        return io_fail(error, IO_CUT_OFF);
    in->next += left == size + 2 && memcmp(in->next, "\r\n", 2) == 0 ? 2 : 1;
    return true;
}

static bool read_size(reader *in, gint64 *width, gint64 *height, GError **error)
{
    return read_number(in, 0, G_MAXINT64, width, error) &&
           read_number(in, 0, G_MAXINT64, height, error);
}

static bool read_plain(reader *in, fsy_image *image, gint64 most, bool inverted, GError **error)
{
    for (size_t i = 0, count = io_sample_count(image); i < count; i++) {
        gint64 value;
        if (!read_number(in, 0, most, &value, error))
            return false;
        fsy_image_set(image, i, (float)(inverted ? most - value : value) / (float)most);
    }
    return true;
}

static bool read_bits(reader *in, fsy_image *image, GError **error)
{
    size_t stride = ((size_t)image->width + 7) / 8;
    if (!find_raster(in, stride * (size_t)image->height, error))
        return false;
    for (int y = 0; y < image->height; y++, in->next += stride) {
        uint8_t *row = io_row(image, y);
        for (int x = 0; x < image->width; x++)
            row[x] = in->next[x / 8] & (0x80 >> x % 8) ? 0 : UINT8_MAX;
    }
    return true;
}

static bool read_raw(reader *in, fsy_image *image, gint64 most, GError **error)
{
    if (!find_raster(in, fsy_image_bytes(image), error))
        return false;
    size_t count = io_sample_count(image);
    bool deep = image->depth == FSY_U16;
    io_copy_samples(image->pixels, in->next, count, deep ? 2 : 1, G_BIG_ENDIAN);
    float scale = (float)(deep ? UINT16_MAX : UINT8_MAX) / (float)most;
    for (size_t i = 0; scale != 1.0f && i < count; i++)
        fsy_image_set(image, i, fsy_image_get(image, i) * scale);
    return true;
}

static bool decode_pnm(const io_source *file, fsy_image *image, G_GNUC_UNUSED io_tags *tags,
                       GError **error)
{
    reader in = {file->bytes + 2, file->bytes + file->size, WORD_CAPACITY - 1};
    int kind = file->bytes[1] - '0';
    bool plain = kind <= 3, bits = kind % 3 == 1, colour = kind % 3 == 0;
    gint64 width, height, most = 1;
    if (!read_size(&in, &width, &height, error) ||
        (!bits && !read_number(&in, 1, UINT16_MAX, &most, error)) ||
        !io_alloc_image(image, width, height, colour ? 3 : 1, most > UINT8_MAX ? FSY_U16 : FSY_U8,
                        error))
        return false;
    if (bits)
        in.longest_word = 1; /* plain bits need no space between them */
    if (plain)
        return read_plain(&in, image, most, bits, error);
    return bits ? read_bits(&in, image, error) : read_raw(&in, image, most, error);
}

/* PFM's rows run bottom up, and the sign of its scale gives the byte order. */
static bool decode_pfm(const io_source *file, fsy_image *image, G_GNUC_UNUSED io_tags *tags,
                       GError **error)
{
    reader in = {file->bytes + 2, file->bytes + file->size, WORD_CAPACITY - 1};
    gint64 width, height;
    char word[WORD_CAPACITY], *rest;
    if (!read_size(&in, &width, &height, error) || !read_word(&in, word, error))
        return false;
    double scale = g_ascii_strtod(word, &rest);
    if (*rest || scale == 0 || !isfinite(scale))
        return io_fail(error, "found '%s' where the scale belongs", word);
    if (!io_alloc_image(image, width, height, file->bytes[1] == 'F' ? 3 : 1, FSY_F32, error) ||
        !find_raster(&in, fsy_image_bytes(image), error))
        return false;
    size_t stride = io_row_bytes(image);
    for (int y = image->height - 1; y >= 0; y--, in.next += stride)
        io_copy_samples(io_row(image, y), in.next, stride / sizeof(float), sizeof(float),
                        scale < 0 ? G_LITTLE_ENDIAN : G_BIG_ENDIAN);
    return true;
}

static GBytes *encode(const fsy_image *image, G_GNUC_UNUSED const io_tags *tags, GError **error)
{
    static const struct {
        const char *kinds, *scale;
        int order;
    } forms[] = {
        [FSY_U8] = {"56", "255", G_BIG_ENDIAN},
        [FSY_U16] = {"56", "65535", G_BIG_ENDIAN},
        [FSY_F32] = {"fF", "-1.0", G_LITTLE_ENDIAN},
    };
    g_autofree char *header =
        g_strdup_printf("P%c\n%d %d\n%s\n", forms[image->depth].kinds[image->channels == 3],
                        image->width, image->height, forms[image->depth].scale);
    uint8_t *to;
    GBytes *file = io_new_file(header, strlen(header), fsy_image_bytes(image), &to, error);
    size_t stride = io_row_bytes(image), count = (size_t)image->width * (size_t)image->channels;
    for (int y = 0; file && y < image->height; y++, to += stride)
        io_copy_samples(to, io_row(image, image->depth == FSY_F32 ? image->height - 1 - y : y),
                        count, stride / count, forms[image->depth].order);
    return file;
}

#define INTEGERS (IO_SET(FSY_U8) | IO_SET(FSY_U16))

const io_format io_pnm = {
    .name = "PGM/PPM",
    .extensions = {"pnm"},
    .recognises = is_pnm,
    .decode = decode_pnm,
    .encode = encode,
    .channels = IO_SET(1) | IO_SET(3),
    .depths = INTEGERS,
};

const io_format io_pgm = {
    .name = "PGM",
    .extensions = {"pgm"},
    .encode = encode,
    .channels = IO_SET(1),
    .depths = INTEGERS,
};

const io_format io_ppm = {
    .name = "PPM",
    .extensions = {"ppm"},
    .encode = encode,
    .channels = IO_SET(3),
    .depths = INTEGERS,
};

const io_format io_pfm = {
    .name = "PFM",
    .extensions = {"pfm"},
    .recognises = is_pfm,
    .decode = decode_pfm,
    .encode = encode,
    .channels = IO_SET(1) | IO_SET(3),
    .depths = IO_SET(FSY_F32),
};
