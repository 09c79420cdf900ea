#include "io/image/formats/jpeg_tags.h"

#include "io/image/exif_tags.h"
#include "io/image/formats/photoshop.h"
#include "io/image/inks.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define XMP_PREFIX "http://ns.adobe.com/xap/1.0/"
#define COMMENT_KEY "Comment"
#define KEY_SEPARATOR ": "
#define MOST_MARKER_BYTES 65533
#define ASPECT_ONE 10000.0

enum { EXIF_OR_XMP = JPEG_APP0 + 1, ICC = JPEG_APP0 + 2, PHOTOSHOP = JPEG_APP0 + 13 };
enum { NO_UNIT, PER_INCH, PER_CENTIMETRE };

void jpeg_tags_ask(j_decompress_ptr jpeg)
{
    jpeg_save_markers(jpeg, EXIF_OR_XMP, G_MAXUINT16);
    jpeg_save_markers(jpeg, ICC, G_MAXUINT16);
    jpeg_save_markers(jpeg, PHOTOSHOP, G_MAXUINT16);
    jpeg_save_markers(jpeg, JPEG_COM, G_MAXUINT16);
}

/* The prefix counts with its NUL. */
static bool is_marker(jpeg_saved_marker_ptr marker, int code, const char *prefix)
{
    return marker->marker == code && marker->data_length > strlen(prefix) + 1 &&
           memcmp(marker->data, prefix, strlen(prefix) + 1) == 0;
}

/* Photoshop's resources run on from one marker to the next. */
static GBytes *read_iptc(j_decompress_ptr jpeg)
{
    g_autoptr(GByteArray) resources = g_byte_array_new();
    for (jpeg_saved_marker_ptr marker = jpeg->marker_list; marker; marker = marker->next)
        if (is_marker(marker, PHOTOSHOP, PHOTOSHOP_PREFIX))
            g_byte_array_append(resources, marker->data + sizeof PHOTOSHOP_PREFIX,
                                marker->data_length - (guint)sizeof PHOTOSHOP_PREFIX);
    return photoshop_read_iptc(resources->data, resources->len);
}

static void read_comment(jpeg_saved_marker_ptr marker, io_tags *tags)
{
    static const char timecode[] = IO_TIMECODE_KEY KEY_SEPARATOR;
    g_autofree char *text = g_strndup((const char *)marker->data, marker->data_length);
    if (text && g_str_has_prefix(text, timecode))
        io_tags_add_text(tags, IO_TIMECODE_KEY, text + strlen(timecode));
    else if (text && *text)
        io_tags_add_text(tags, COMMENT_KEY, text);
}

static void read_profile(j_decompress_ptr jpeg, io_tags *tags)
{
    JOCTET *profile;
    unsigned size;
    if (jpeg_read_icc_profile(jpeg, &profile, &size))
        tags->colour.icc = g_bytes_new_with_free_func(profile, size, free, profile);
}

static void read_resolution(j_decompress_ptr jpeg, io_tags *tags)
{
    if (!jpeg->saw_JFIF_marker || jpeg->X_density == 0 || jpeg->Y_density == 0)
        return;
    int unit = jpeg->density_unit;
    double scale = unit == PER_INCH ? 1 : unit == PER_CENTIMETRE ? IO_CENTIMETRES_AN_INCH : 0;
    tags->dpi[0] = jpeg->X_density * scale;
    tags->dpi[1] = jpeg->Y_density * scale;
    if (jpeg->X_density != jpeg->Y_density)
        tags->pixel_aspect = (double)jpeg->Y_density / jpeg->X_density;
}

bool jpeg_tags_read(j_decompress_ptr jpeg, fsy_image *image, io_tags *tags, GError **error)
{
    read_profile(jpeg, tags);
    /* Inks are stored inverted, as Photoshop has always written them. */
    if (jpeg->out_color_space == JCS_CMYK && !io_inks_to_rgb(image, true, tags, error))
        return false;
    read_resolution(jpeg, tags);
    tags->iptc = read_iptc(jpeg);
    /* A file may repeat a marker, and then the first counts. */
    for (jpeg_saved_marker_ptr marker = jpeg->marker_list; marker; marker = marker->next) {
        if (is_marker(marker, EXIF_OR_XMP, "Exif") && !tags->exif &&
            !exif_take(image, tags, marker->data, marker->data_length, error))
            return false;
        if (is_marker(marker, EXIF_OR_XMP, XMP_PREFIX) && !tags->xmp)
            tags->xmp = g_bytes_new(marker->data + sizeof XMP_PREFIX,
                                    marker->data_length - sizeof XMP_PREFIX);
        if (marker->marker == JPEG_COM)
            read_comment(marker, tags);
    }
    return true;
}

static void set_density(j_compress_ptr jpeg, int unit, double across, double down)
{
    jpeg->density_unit = (UINT8)unit;
    jpeg->X_density = (UINT16)fmin(fmax(round(across), 1), G_MAXUINT16);
    jpeg->Y_density = (UINT16)fmin(fmax(round(down), 1), G_MAXUINT16);
}

static void put(j_compress_ptr jpeg, const void *bytes, size_t size)
{
    for (size_t i = 0; i < size; i++)
        jpeg_write_m_byte(jpeg, ((const uint8_t *)bytes)[i]);
}

static void write_block(j_compress_ptr jpeg, int code, const char *prefix, size_t prefix_size,
                        GBytes *block)
{
    if (!block)
        return;
    jpeg_write_m_header(jpeg, code, (unsigned)(prefix_size + g_bytes_get_size(block)));
    put(jpeg, prefix, prefix_size);
    put(jpeg, g_bytes_get_data(block, NULL), g_bytes_get_size(block));
}

/* A comment has no key, so that leads its text. What is too long goes on in another. */
static void write_comment(j_compress_ptr jpeg, const io_text *text)
{
    bool is_plain = g_str_equal(text->key, COMMENT_KEY);
    size_t size = strlen(text->key) + sizeof KEY_SEPARATOR + strlen(text->value);
    char *line = jpeg->mem->alloc_large((j_common_ptr)jpeg, JPOOL_IMAGE, size);
    g_snprintf(line, size, "%s%s%s", is_plain ? "" : text->key, is_plain ? "" : KEY_SEPARATOR,
               text->value);
    for (size_t at = 0, length = strlen(line); at < length; at += MOST_MARKER_BYTES)
        jpeg_write_marker(jpeg, JPEG_COM, (const JOCTET *)line + at,
                          (unsigned)MIN(length - at, MOST_MARKER_BYTES));
}

void jpeg_tags_start_compress(j_compress_ptr jpeg, const io_tags *tags)
{
    if (tags->dpi[0] > 0 && tags->dpi[1] > 0)
        set_density(jpeg, PER_INCH, tags->dpi[0], tags->dpi[1]);
    else if (tags->pixel_aspect > 0 && tags->pixel_aspect != 1)
        set_density(jpeg, NO_UNIT, ASPECT_ONE, ASPECT_ONE * tags->pixel_aspect);
    jpeg_start_compress(jpeg, TRUE);
    write_block(jpeg, EXIF_OR_XMP, EXIF_PREFIX, sizeof EXIF_PREFIX, tags->exif);
    write_block(jpeg, EXIF_OR_XMP, XMP_PREFIX, sizeof XMP_PREFIX, tags->xmp);
    GBytes *resource = tags->iptc ? photoshop_wrap_iptc(tags->iptc) : NULL;
    write_block(jpeg, PHOTOSHOP, PHOTOSHOP_PREFIX, sizeof PHOTOSHOP_PREFIX, resource);
    g_bytes_unref(resource);
    if (tags->colour.icc)
        jpeg_write_icc_profile(jpeg, g_bytes_get_data(tags->colour.icc, NULL),
                               (unsigned)g_bytes_get_size(tags->colour.icc));
    for (guint i = 0; tags->text && i < tags->text->len; i++)
        write_comment(jpeg, tags->text->pdata[i]);
}
