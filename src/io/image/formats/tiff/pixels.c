/* libtiff gives strips or tiles of samples as they are stored. This makes one picture of them. */
#include "io/image/formats/tiff/pixels.h"

#include "io/image/channels.h"
#include "io/image/format.h"
#include "io/image/formats/tiff/pages.h"
#include "io/image/inks.h"

#include <math.h>
#include <string.h>

#define MOST_TILE_PIXELS (4096 * 4096) /* for a tile that is larger than its picture */
#define MOST_INDEX_BITS 16
#define PHOTOMETRIC_LINEAR_RAW 34892 /* DNG's */

typedef struct layout {
    uint32_t width, height, block_width, block_height;
    uint16_t bits, samples, sample_format, photometric, planar, compression;
    int colours; /* the samples of a pixel that come before its extra ones */
    int alpha;   /* which sample that is */
    bool has_alpha, is_premultiplied;
} layout;

/* An extra sample of no stated kind is a saved selection or a spot colour. OpenCV and others write
 * alpha with no list of kinds at all. */
static void find_alpha(TIFF *tiff, layout *page)
{
    uint16_t count = 0, *kinds = NULL;
    TIFFGetField(tiff, TIFFTAG_EXTRASAMPLES, &count, &kinds);
    page->alpha = page->colours;
    page->has_alpha = count == 0 && page->samples > page->colours;
    for (int i = 0; i < count && !page->has_alpha; i++) {
        page->alpha = page->samples - count + i;
        page->has_alpha = kinds[i] != EXTRASAMPLE_UNSPECIFIED && page->alpha >= page->colours;
        page->is_premultiplied = page->has_alpha && kinds[i] == EXTRASAMPLE_ASSOCALPHA;
    }
}

static int sample_of_channel(const layout *page, int channel)
{
    return channel < page->colours ? channel : page->alpha;
}

static layout read_layout(TIFF *tiff)
{
    layout page = {0};
    TIFFGetField(tiff, TIFFTAG_IMAGEWIDTH, &page.width);
    TIFFGetField(tiff, TIFFTAG_IMAGELENGTH, &page.height);
    TIFFGetFieldDefaulted(tiff, TIFFTAG_BITSPERSAMPLE, &page.bits);
    TIFFGetFieldDefaulted(tiff, TIFFTAG_SAMPLESPERPIXEL, &page.samples);
    TIFFGetFieldDefaulted(tiff, TIFFTAG_SAMPLEFORMAT, &page.sample_format);
    TIFFGetFieldDefaulted(tiff, TIFFTAG_PLANARCONFIG, &page.planar);
    TIFFGetFieldDefaulted(tiff, TIFFTAG_COMPRESSION, &page.compression);
    if (!TIFFGetField(tiff, TIFFTAG_PHOTOMETRIC, &page.photometric))
        page.photometric = page.samples >= 3 ? PHOTOMETRIC_RGB : PHOTOMETRIC_MINISBLACK;
    if (page.photometric == PHOTOMETRIC_YCBCR && page.compression == COMPRESSION_JPEG &&
        page.planar == PLANARCONFIG_CONTIG &&
        TIFFSetField(tiff, TIFFTAG_JPEGCOLORMODE, JPEGCOLORMODE_RGB))
        page.photometric = PHOTOMETRIC_RGB;
    page.colours = page.photometric == PHOTOMETRIC_SEPARATED ? 4
                   : page.photometric == PHOTOMETRIC_RGB     ? 3
                                                             : 1;
    find_alpha(tiff, &page);
    page.block_width = page.width;
    if (TIFFIsTiled(tiff)) {
        TIFFGetField(tiff, TIFFTAG_TILEWIDTH, &page.block_width);
        TIFFGetField(tiff, TIFFTAG_TILELENGTH, &page.block_height);
    } else {
        TIFFGetFieldDefaulted(tiff, TIFFTAG_ROWSPERSTRIP, &page.block_height);
        page.block_height = MIN(page.block_height, page.height);
    }
    return page;
}

static bool is_float(const layout *page)
{
    return page->sample_format == SAMPLEFORMAT_IEEEFP;
}

static bool check_layout(const layout *page, GError **error)
{
    uint64_t block_pixels = (uint64_t)page->block_width * page->block_height;
    bool is_whole_bytes = page->bits == 16 || page->bits == 32;
    if (page->photometric == PHOTOMETRIC_CFA || page->photometric == PHOTOMETRIC_LINEAR_RAW)
        return io_fail(error, TIFF_IS_RAW);
    if (!TIFFIsCODECConfigured(page->compression))
        return io_fail(error, "libtiff lacks its compression, number %d; save it with ZIP or LZW",
                       page->compression);
    if (page->photometric > PHOTOMETRIC_YCBCR || page->photometric == PHOTOMETRIC_MASK)
        return io_fail(error, "a TIFF file of Lab or other such colour; save it as RGB");
    if (is_float(page) ? !is_whole_bytes && page->bits != 64
                       : page->sample_format != SAMPLEFORMAT_UINT ||
                             !(is_whole_bytes || (page->bits >= 1 && page->bits < 16)))
        return io_fail(error,
                       "a TIFF file of %s %d-bit samples; save it with 8 or 16 bits, or floats",
                       is_float(page)                             ? "float"
                       : page->sample_format == SAMPLEFORMAT_UINT ? "unsigned"
                                                                  : "signed",
                       page->bits);
    if (page->samples < page->colours || page->samples > FSY_MAX_CHANNELS ||
        (page->photometric == PHOTOMETRIC_PALETTE &&
         (is_float(page) || page->bits > MOST_INDEX_BITS)))
        return io_fail(error, "bad TIFF: %d samples a pixel do not fit its colours", page->samples);
    if (block_pixels == 0 ||
        block_pixels > MAX(MOST_TILE_PIXELS, (uint64_t)page->width * page->height))
        return io_fail(error, "bad TIFF: its blocks are %ux%u", page->block_width,
                       page->block_height);
    return true;
}

static float half_to_float(uint16_t half)
{
    int exponent = half >> 10 & 31, fraction = half & 1023;
    float size = exponent == 31  ? (fraction ? NAN : INFINITY)
                 : exponent == 0 ? ldexpf((float)fraction, -24)
                                 : ldexpf((float)(fraction + 1024), exponent - 25);
    return half >> 15 ? -size : size;
}

/* Those that fill no whole bytes are packed from the highest bit down. */
static uint32_t get_integer(const uint8_t *row, size_t index, int bits)
{
    if (bits % 8 == 0)
        return io_read_number(row + index * (size_t)(bits / 8), (size_t)(bits / 8), G_BYTE_ORDER);
    size_t first = index * (size_t)bits, end = first + (size_t)bits, end_byte = (end + 7) / 8;
    uint32_t around = io_read_number(row + first / 8, end_byte - first / 8, G_BIG_ENDIAN);
    return around >> (8 * end_byte - end) & ((1u << bits) - 1);
}

/* From 0 to 1, unless it is a float. */
static float get_sample(const layout *page, const uint8_t *row, size_t index)
{
    if (!is_float(page))
        return (float)(get_integer(row, index, page->bits) / (ldexp(1, page->bits) - 1));
    if (page->bits == 16)
        return half_to_float((uint16_t)get_integer(row, index, page->bits));
    if (page->bits == 32)
        return ((const float *)(const void *)row)[index];
    double value = ((const double *)(const void *)row)[index];
    return fabs(value) > G_MAXFLOAT ? copysignf(INFINITY, value < 0 ? -1 : 1) : (float)value;
}

static void place_row(const layout *page, const uint8_t *row, int plane, fsy_image *image, int x,
                      int y)
{
    size_t count = MIN(page->block_width, (uint32_t)(image->width - x));
    size_t channels = (size_t)image->channels, size = io_row_bytes(image) / channels / page->width;
    size_t first = ((size_t)y * page->width + (size_t)x) * channels + (size_t)plane;
    size_t stored = page->planar == PLANARCONFIG_SEPARATE ? 1 : page->samples;
    bool is_plain = page->bits == 8 * size && is_float(page) == (image->depth == FSY_F32);
    uint8_t *to = (uint8_t *)image->pixels + first * size;
    if (is_plain && stored == channels) {
        memcpy(to, row, count * channels * size);
        return;
    }
    for (size_t i = 0; i < count; i++) {
        for (size_t c = 0; c < MIN(stored, channels); c++) {
            size_t from = i * stored + (size_t)sample_of_channel(page, (int)c);
            if (is_plain)
                memcpy(to + (i * channels + c) * size, row + from * size, size);
            else
                fsy_image_set(image, first + i * channels + c, get_sample(page, row, from));
        }
    }
}

static bool read_plane(tiff_stream *stream, const layout *page, int plane, fsy_image *image,
                       GError **error)
{
    TIFF *tiff = stream->tiff;
    bool is_tiled = TIFFIsTiled(tiff);
    uint16_t sample = (uint16_t)sample_of_channel(page, plane);
    tmsize_t row_size = is_tiled ? TIFFTileRowSize(tiff) : TIFFScanlineSize(tiff);
    g_autofree uint8_t *block = g_try_malloc0_n((size_t)row_size, page->block_height);
    if (!block)
        return row_size > 0 ? io_fail(error, "out of memory") : tiff_stream_fail(stream, error);
    for (uint32_t y = 0; y < page->height; y += page->block_height) {
        tmsize_t rows = MIN(page->block_height, page->height - y), size = rows * row_size;
        for (uint32_t x = 0; x < page->width; x += page->block_width) {
            tmsize_t read = is_tiled ? TIFFReadTile(tiff, block, x, y, 0, sample)
                                     : TIFFReadEncodedStrip(tiff, TIFFComputeStrip(tiff, y, sample),
                                                            block, size);
            if (read < size || stream->lost_pixels)
                return tiff_stream_fail(stream, error);
            for (int row = 0; row < rows; row++)
                place_row(page, block + row * row_size, plane, image, (int)x, (int)y + row);
        }
    }
    return true;
}

/* Leaves the mixing of brightness and subsampled colour to libtiff. */
static bool read_ycbcr(tiff_stream *stream, const layout *page, fsy_image *image, GError **error)
{
    uint16_t as_stored;
    TIFFGetFieldDefaulted(stream->tiff, TIFFTAG_ORIENTATION, &as_stored);
    if (!io_alloc_image(image, page->width, page->height, 4, FSY_U8, error))
        return false;
    if (!TIFFReadRGBAImageOriented(stream->tiff, page->width, page->height, image->pixels,
                                   as_stored, true) ||
        stream->lost_pixels)
        return tiff_stream_fail(stream, error);
    for (uint32_t *pixel = image->pixels, i = 0; i < page->width * page->height; i++)
        pixel[i] = GUINT32_TO_LE(pixel[i]);
    return io_set_channels(image, 3, error);
}

/* Most palettes hold 8 bits, in both bytes or in the upper one. */
static fsy_depth palette_depth(uint16_t *const palette[3], int last)
{
    for (int i = 0; i < 3 * (last + 1); i++) {
        uint16_t entry = palette[i % 3][i / 3];
        if (entry % 257 != 0 && entry % 256 != 0)
            return FSY_U16;
    }
    return FSY_U8;
}

static bool apply_palette(tiff_stream *stream, const layout *page, fsy_image *image, GError **error)
{
    uint16_t *palette[3] = {NULL};
    if (!TIFFGetField(stream->tiff, TIFFTAG_COLORMAP, &palette[0], &palette[1], &palette[2]))
        return io_fail(error, "bad TIFF: its palette is missing");
    g_auto(fsy_image) stored = *image;
    int last = (1 << MIN(page->bits, MOST_INDEX_BITS)) - 1;
    fsy_depth depth = palette_depth(palette, last);
    *image = (fsy_image){0};
    if (!io_alloc_image(image, stored.width, stored.height, 3 + page->has_alpha, depth, error))
        return false;
    for (size_t i = 0; i < (size_t)page->width * page->height; i++) {
        size_t from = i * (size_t)stored.channels, to = i * (size_t)image->channels;
        for (size_t c = 0; c < 3; c++) {
            int entry = palette[c][lroundf(fsy_image_get(&stored, from) * last)];
            fsy_image_set(image, to + c,
                          depth == FSY_U8 ? (entry >> 8) / 255.0f : entry / 65535.0f);
        }
        if (page->has_alpha)
            fsy_image_set(image, to + 3, fsy_image_get(&stored, from + (size_t)page->colours));
    }
    return true;
}

bool tiff_read_pixels(tiff_stream *stream, fsy_image *image, io_tags *tags, GError **error)
{
    layout page = read_layout(stream->tiff);
    if (!check_layout(&page, error))
        return false;
    if (page.photometric == PHOTOMETRIC_YCBCR)
        return read_ycbcr(stream, &page, image, error);
    fsy_depth depth = is_float(&page) || page.bits > 16 ? FSY_F32
                      : page.bits > 8                   ? FSY_U16
                                                        : FSY_U8;
    if (!io_alloc_image(image, page.width, page.height, page.colours + page.has_alpha, depth,
                        error))
        return false;
    if (page.samples > image->channels)
        io_tags_add_note(tags,
                         "only %d of its %d channels are read: the file does not mark the "
                         "rest as colour or transparency, so they count as saved selections",
                         image->channels, page.samples);
    for (int plane = 0; plane < (page.planar == PLANARCONFIG_SEPARATE ? image->channels : 1);
         plane++)
        if (!read_plane(stream, &page, plane, image, error))
            return false;
    for (size_t i = 0; page.photometric == PHOTOMETRIC_MINISWHITE && i < io_sample_count(image);
         i += (size_t)image->channels)
        fsy_image_set(image, i, 1 - fsy_image_get(image, i));
    tags->is_premultiplied = page.is_premultiplied;
    tags->colour.is_linear = is_float(&page);
    tags->is_half = is_float(&page) && page.bits == 16;
    tags->bits = page.bits == 10 || page.bits == 12 ? page.bits : 0;
    if (page.photometric == PHOTOMETRIC_SEPARATED)
        return io_inks_to_rgb(image, false, tags, error);
    return page.photometric != PHOTOMETRIC_PALETTE || apply_palette(stream, &page, image, error);
}
