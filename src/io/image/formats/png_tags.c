#include "io/image/formats/png_tags.h"

#include "io/image/exif_tags.h"
#include "io/image/formats/photoshop.h"
#include "io/image/formats/png_writer.h"
#include "io/image/formats/raw_profile.h"

#include <libdeflate.h>
#include <math.h>
#include <string.h>

#define XMP_KEYWORD "XML:com.adobe.xmp"
#define HEADER_END 33 /* the signature and IHDR */
#define MOST_CHUNKS 256
#define MOST_KEYWORD_BYTES 79
#define METRES_AN_INCH 0.0254
#define DEFLATE_LEVEL 6

/* What one is in a chunk's integers. */
#define FIXED_ONE 100000.0
#define DISPLAY_XY_ONE 50000.0
#define ONE_NIT 10000.0
#define ASPECT_ONE 1000000.0

enum { CICP_BYTES = 4, CLLI_BYTES = 8, MDCV_BYTES = 24, CICP_UNSPECIFIED = 2 };

/* Reading */

void png_tags_ask(png_structp png)
{
    static const png_byte known[][5] = {"eXIf", "iCCP", "sRGB", "gAMA", "cHRM",
                                        "pHYs", "tEXt", "zTXt", "iTXt"};
    static const png_byte newer[][5] = {"cICP", "mDCV", "cLLI"}; /* than many a libpng */
    png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_NEVER, NULL, -1);
    png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_AS_DEFAULT, (png_const_bytep)known,
                                G_N_ELEMENTS(known));
    png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_ALWAYS, (png_const_bytep)newer,
                                G_N_ELEMENTS(newer));
    png_set_option(png, PNG_SKIP_sRGB_CHECK_PROFILE, PNG_OPTION_ON);
    png_set_chunk_cache_max(png, MOST_CHUNKS);
}

static void read_mastering_display(const png_byte *data, io_hdr_levels *hdr)
{
    double *points[] = {hdr->display.red, hdr->display.green, hdr->display.blue,
                        hdr->display.white};
    for (size_t i = 0; i < 2 * G_N_ELEMENTS(points); i++, data += 2)
        points[i / 2][i % 2] = png_get_uint_16(data) / DISPLAY_XY_ONE;
    hdr->display_max_nits = png_get_uint_32(data) / ONE_NIT;
    hdr->display_min_nits = png_get_uint_32(data + 4) / ONE_NIT;
}

static bool is_chunk(const png_unknown_chunk *chunk, const char *type, size_t size)
{
    return memcmp(chunk->name, type, 4) == 0 && chunk->size == size;
}

static void read_newer_chunk(const png_unknown_chunk *chunk, io_colour *colour)
{
    const png_byte *data = chunk->data;
    if (is_chunk(chunk, "cICP", CICP_BYTES)) {
        colour->primaries = data[0] == CICP_UNSPECIFIED ? 0 : data[0];
        colour->transfer = data[1] == CICP_UNSPECIFIED ? 0 : data[1];
        colour->is_narrow = data[3] == 0;
    } else if (is_chunk(chunk, "mDCV", MDCV_BYTES)) {
        read_mastering_display(data, &colour->hdr);
    } else if (is_chunk(chunk, "cLLI", CLLI_BYTES)) {
        colour->hdr.max_cll_nits = png_get_uint_32(data) / ONE_NIT;
        colour->hdr.max_fall_nits = png_get_uint_32(data + 4) / ONE_NIT;
    }
}

static void read_colour(png_structp png, png_infop info, io_colour *colour)
{
    png_charp name;
    png_bytep profile;
    png_uint_32 size;
    int compression;
    if (png_get_iCCP(png, info, &name, &compression, &profile, &size))
        colour->icc = g_bytes_new(profile, size);
    colour->is_srgb = png_get_sRGB(png, info, &colour->srgb_intent) != 0;
    png_get_gAMA(png, info, &colour->gamma);
    io_chromaticities *xy = &colour->chromaticities;
    png_get_cHRM(png, info, &xy->white[0], &xy->white[1], &xy->red[0], &xy->red[1], &xy->green[0],
                 &xy->green[1], &xy->blue[0], &xy->blue[1]);
    png_unknown_chunkp chunks;
    for (int i = 0, count = png_get_unknown_chunks(png, info, &chunks); i < count; i++)
        read_newer_chunk(&chunks[i], colour);
}

static bool read_text(const png_text *text, fsy_image *image, io_tags *tags, GError **error)
{
    const char *value = text->text ? text->text : "";
    if (g_str_has_prefix(text->key, RAW_PROFILE_KEY))
        return raw_profile_read(text->key + strlen(RAW_PROFILE_KEY), value, image, tags, error);
    if (!g_str_equal(text->key, XMP_KEYWORD))
        io_tags_add_text(tags, text->key, value);
    else if (!tags->xmp && *value)
        tags->xmp = g_bytes_new(value, strlen(value));
    return true;
}

bool png_tags_read(png_structp png, png_infop info, fsy_image *image, io_tags *tags, GError **error)
{
    read_colour(png, info, &tags->colour);
    png_uint_32 across, down, size;
    int unit;
    if (png_get_pHYs(png, info, &across, &down, &unit) && across > 0 && down > 0) {
        tags->pixel_aspect = (double)down / across;
        tags->dpi[0] = unit == PNG_RESOLUTION_METER ? across * METRES_AN_INCH : 0;
        tags->dpi[1] = unit == PNG_RESOLUTION_METER ? down * METRES_AN_INCH : 0;
    }
    png_bytep exif;
    if (png_get_eXIf_1(png, info, &size, &exif) && !exif_take(image, tags, exif, size, error))
        return false;
    png_textp texts;
    for (int i = 0, count = png_get_text(png, info, &texts, NULL); i < count; i++)
        if (!read_text(&texts[i], image, tags, error))
            return false;
    return true;
}

/* Writing: each chunk's data is gathered in `data`, which end_chunk() empties. */

typedef struct chunks {
    GByteArray *file, *data;
} chunks;

static void put(chunks *out, const void *bytes, size_t size)
{
    g_byte_array_append(out->data, bytes, (guint)size);
}

static void put_number(chunks *out, double value, size_t size)
{
    double most = size == 2 ? G_MAXUINT16 : PNG_UINT_31_MAX;
    png_byte word[4];
    png_save_uint_32(word, (png_uint_32)fmin(fmax(round(value), 0), most));
    put(out, word + sizeof word - size, size);
}

static void put_point(chunks *out, const double xy[2], double one, size_t size)
{
    put_number(out, xy[0] * one, size);
    put_number(out, xy[1] * one, size);
}

static void end_chunk(chunks *out, const char *type)
{
    guint start = out->file->len;
    g_byte_array_set_size(out->file, start + out->data->len + PNG_CHUNK_OVERHEAD);
    png_writer_put_chunk(out->file->data + start, type, out->data->data, out->data->len);
    g_byte_array_set_size(out->data, 0);
}

static void write_profile(chunks *out, GBytes *icc)
{
    static const char head[] = "ICC profile\0"; /* a name, and the one method of compression */
    size_t size = g_bytes_get_size(icc), room = libdeflate_zlib_compress_bound(NULL, size);
    g_autofree uint8_t *stream = g_malloc(room);
    struct libdeflate_compressor *deflater = libdeflate_alloc_compressor(DEFLATE_LEVEL);
    if (!deflater)
        return;
    put(out, head, sizeof head);
    put(out, stream,
        libdeflate_zlib_compress(deflater, g_bytes_get_data(icc, NULL), size, stream, room));
    libdeflate_free_compressor(deflater);
    end_chunk(out, "iCCP");
}

/* Those of ACES lie outside what the chunk may hold, and go in a profile alone. */
static void write_chromaticities(chunks *out, const io_chromaticities *xy)
{
    const double *points[] = {xy->white, xy->red, xy->green, xy->blue};
    for (size_t i = 0; i < G_N_ELEMENTS(points); i++)
        if (points[i][0] < 0 || points[i][1] < 0 ||
            points[i][0] + points[i][1] > 1 + 0.5 / FIXED_ONE)
            return;
    for (size_t i = 0; i < G_N_ELEMENTS(points); i++)
        put_point(out, points[i], FIXED_ONE, 4);
    end_chunk(out, "cHRM");
}

static void write_hdr_levels(chunks *out, const io_hdr_levels *hdr)
{
    if (hdr->display_max_nits > 0) {
        put_point(out, hdr->display.red, DISPLAY_XY_ONE, 2);
        put_point(out, hdr->display.green, DISPLAY_XY_ONE, 2);
        put_point(out, hdr->display.blue, DISPLAY_XY_ONE, 2);
        put_point(out, hdr->display.white, DISPLAY_XY_ONE, 2);
        put_point(out, (double[]){hdr->display_max_nits, hdr->display_min_nits}, ONE_NIT, 4);
        end_chunk(out, "mDCV");
    }
    if (hdr->max_cll_nits > 0) {
        put_point(out, (double[]){hdr->max_cll_nits, hdr->max_fall_nits}, ONE_NIT, 4);
        end_chunk(out, "cLLI");
    }
}

static void write_colour(chunks *out, const io_colour *colour)
{
    if (colour->primaries && colour->transfer) {
        put(out,
            (uint8_t[]){(uint8_t)colour->primaries, (uint8_t)colour->transfer, 0,
                        !colour->is_narrow},
            CICP_BYTES);
        end_chunk(out, "cICP");
    }
    if (colour->icc) {
        write_profile(out, colour->icc);
    } else if (colour->is_srgb) {
        put(out, &(uint8_t){(uint8_t)colour->srgb_intent}, 1);
        end_chunk(out, "sRGB");
    }
    if (colour->gamma > 0) {
        put_number(out, colour->gamma * FIXED_ONE, 4);
        end_chunk(out, "gAMA");
    }
    if (colour->chromaticities.white[1] > 0)
        write_chromaticities(out, &colour->chromaticities);
    write_hdr_levels(out, &colour->hdr);
}

static void write_resolution(chunks *out, const io_tags *tags)
{
    bool has_unit = tags->dpi[0] > 0 && tags->dpi[1] > 0;
    if (has_unit)
        put_point(out, tags->dpi, 1 / METRES_AN_INCH, 4);
    else if (tags->pixel_aspect > 0 && tags->pixel_aspect != 1)
        put_point(out, (double[]){1, tags->pixel_aspect}, ASPECT_ONE, 4);
    else
        return;
    put(out, &(uint8_t){has_unit ? PNG_RESOLUTION_METER : PNG_RESOLUTION_UNKNOWN}, 1);
    end_chunk(out, "pHYs");
}

/* Printable Latin-1, with single spaces between words only. */
static void put_keyword(chunks *out, const char *key)
{
    g_autoptr(GString) word = g_string_new(NULL);
    for (; *key && word->len < MOST_KEYWORD_BYTES; key = g_utf8_next_char(key)) {
        gunichar letter = g_utf8_get_char(key);
        bool is_inner_space = letter == ' ' && word->len > 0 && word->str[word->len - 1] != ' ';
        bool is_allowed = is_inner_space || (letter <= UINT8_MAX && g_unichar_isgraph(letter));
        g_string_append_c(word, is_allowed ? (char)letter : '_');
    }
    const char *keyword = *g_strchomp(word->str) ? word->str : "Comment";
    put(out, keyword, strlen(keyword) + 1);
}

static void write_text(chunks *out, const char *key, const void *value, size_t size, bool is_utf8)
{
    put_keyword(out, key);
    if (is_utf8)
        put(out, (uint8_t[4]){0}, 4); /* not compressed, and in no language */
    put(out, value, size);
    end_chunk(out, is_utf8 ? "iTXt" : "tEXt");
}

static void write_tags(chunks *out, const io_tags *tags)
{
    write_colour(out, &tags->colour);
    write_resolution(out, tags);
    if (tags->exif) {
        put(out, g_bytes_get_data(tags->exif, NULL), g_bytes_get_size(tags->exif));
        end_chunk(out, "eXIf");
    }
    if (tags->xmp)
        write_text(out, XMP_KEYWORD, g_bytes_get_data(tags->xmp, NULL), g_bytes_get_size(tags->xmp),
                   true);
    if (tags->iptc) {
        g_autoptr(GBytes) resource = photoshop_wrap_iptc(tags->iptc);
        g_autofree char *text = raw_profile_text("iptc", resource);
        write_text(out, RAW_PROFILE_KEY "iptc", text, strlen(text), false);
    }
    for (guint i = 0; tags->text && i < tags->text->len; i++) {
        const io_text *text = tags->text->pdata[i];
        write_text(out, text->key, text->value, strlen(text->value), !g_str_is_ascii(text->value));
    }
}

GBytes *png_tags_add(GBytes *png, const io_tags *tags)
{
    g_autoptr(GByteArray) file = g_byte_array_new();
    g_autoptr(GByteArray) data = g_byte_array_new();
    gsize size;
    const uint8_t *plain = g_bytes_get_data(png, &size);
    g_byte_array_append(file, plain, HEADER_END);
    write_tags(&(chunks){file, data}, tags);
    if (file->len == HEADER_END)
        return png;
    g_byte_array_append(file, plain + HEADER_END, (guint)(size - HEADER_END));
    g_bytes_unref(png);
    return g_byte_array_free_to_bytes(g_steal_pointer(&file));
}
