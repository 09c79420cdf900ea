#include "io/image/exif_tags.h"

#include "io/image/exif.h"

#include <stdlib.h>
#include <string.h>

enum { UPRIGHT = 1, FIRST_SIDEWAYS = 5, LAST_SIDEWAYS = 8 }; /* orientations */
enum { NO_UNIT = 1, PER_CENTIMETRE = 3 };

GBytes *exif_without_prefix(const uint8_t *data, size_t size)
{
    bool has_it = size >= sizeof EXIF_PREFIX && memcmp(data, EXIF_PREFIX, sizeof EXIF_PREFIX) == 0;
    size_t start = has_it ? sizeof EXIF_PREFIX : 0;
    return size > start ? g_bytes_new(data + start, size - start) : NULL;
}

/* 0 if it is missing or no number. */
static double get_number(ExifData *exif, ExifIfd directory, ExifTag tag)
{
    const ExifEntry *entry = exif_content_get_entry(exif->ifd[directory], tag);
    ExifByteOrder order = exif_data_get_byte_order(exif);
    if (!entry || !entry->data || entry->size < exif_format_get_size(entry->format))
        return 0;
    if (entry->format == EXIF_FORMAT_SHORT)
        return exif_get_short(entry->data, order);
    if (entry->format == EXIF_FORMAT_LONG)
        return exif_get_long(entry->data, order);
    if (entry->format != EXIF_FORMAT_RATIONAL)
        return 0;
    ExifRational ratio = exif_get_rational(entry->data, order);
    return ratio.denominator ? (double)ratio.numerator / ratio.denominator : 0;
}

/* Only where the tag is there. True if it was another number. */
static bool set_number(ExifData *exif, ExifIfd directory, ExifTag tag, int value)
{
    double old = get_number(exif, directory, tag);
    if (old == 0 || old == value)
        return false;
    ExifEntry *entry = exif_content_get_entry(exif->ifd[directory], tag);
    ExifByteOrder order = exif_data_get_byte_order(exif);
    if (entry->format == EXIF_FORMAT_SHORT)
        exif_set_short(entry->data, order, (ExifShort)value);
    else if (entry->format == EXIF_FORMAT_LONG)
        exif_set_long(entry->data, order, (ExifLong)value);
    return true;
}

static void read_geometry(ExifData *exif, io_tags *tags)
{
    double unit = get_number(exif, EXIF_IFD_0, EXIF_TAG_RESOLUTION_UNIT);
    double across = get_number(exif, EXIF_IFD_0, EXIF_TAG_X_RESOLUTION);
    double down = get_number(exif, EXIF_IFD_0, EXIF_TAG_Y_RESOLUTION);
    if (tags->dpi[0] == 0 && unit != NO_UNIT && across > 0 && down > 0) {
        double scale = unit == PER_CENTIMETRE ? IO_CENTIMETRES_AN_INCH : 1;
        tags->dpi[0] = across * scale;
        tags->dpi[1] = down * scale;
    }
    double orientation = get_number(exif, EXIF_IFD_0, EXIF_TAG_ORIENTATION);
    if (orientation >= FIRST_SIDEWAYS && orientation <= LAST_SIDEWAYS)
        io_tags_swap_axes(tags);
}

bool exif_take(fsy_image *image, io_tags *tags, const uint8_t *data, size_t size, GError **error)
{
    tags->exif = exif_without_prefix(data, size);
    g_autoptr(ExifData) exif = exif_load(data, size);
    if (exif)
        read_geometry(exif, tags);
    return exif_turn_upright(image, data, size, error);
}

static GBytes *save_without_thumbnail(ExifData *exif)
{
    ExifContent *thumbnail = exif->ifd[EXIF_IFD_1];
    for (unsigned i = thumbnail->count; i > 0; i--)
        exif_content_remove_entry(thumbnail, thumbnail->entries[i - 1]);
    exif->size = 0; /* its bytes are still libexif's to free */
    unsigned char *bytes = NULL;
    unsigned size = 0;
    exif_data_save_data(exif, &bytes, &size);
    GBytes *saved = bytes ? exif_without_prefix(bytes, size) : NULL;
    free(bytes);
    return saved;
}

void exif_fit(GBytes **exif, const fsy_image *shape)
{
    g_autoptr(ExifData) data = exif_load(g_bytes_get_data(*exif, NULL), g_bytes_get_size(*exif));
    if (!data)
        return;
    bool changes = data->size > 0 || data->ifd[EXIF_IFD_1]->count > 0;
    changes |= set_number(data, EXIF_IFD_0, EXIF_TAG_ORIENTATION, UPRIGHT);
    changes |= set_number(data, EXIF_IFD_0, EXIF_TAG_IMAGE_WIDTH, shape->width);
    changes |= set_number(data, EXIF_IFD_0, EXIF_TAG_IMAGE_LENGTH, shape->height);
    changes |= set_number(data, EXIF_IFD_EXIF, EXIF_TAG_PIXEL_X_DIMENSION, shape->width);
    changes |= set_number(data, EXIF_IFD_EXIF, EXIF_TAG_PIXEL_Y_DIMENSION, shape->height);
    if (!changes)
        return;
    g_bytes_unref(*exif);
    *exif = save_without_thumbnail(data);
}
