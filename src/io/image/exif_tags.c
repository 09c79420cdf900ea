#include "io/image/exif_tags.h"

#include "io/image/colour.h"
#include "io/image/exif.h"
#include "io/image/safe_text.h"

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

/* Cameras give Adobe RGB no profile, only the mark of the Design rule for Camera File system. */
static void read_colour(ExifData *exif, io_colour *colour)
{
    static const char adobe_rgb[] = "R03";
    const ExifEntry *entry = exif_content_get_entry(exif->ifd[EXIF_IFD_INTEROPERABILITY],
                                                    EXIF_TAG_INTEROPERABILITY_INDEX);
    if (entry && entry->data && entry->size >= sizeof adobe_rgb &&
        memcmp(entry->data, adobe_rgb, sizeof adobe_rgb) == 0 && !io_colour_is_stated(colour))
        *colour = io_adobe_rgb();
}

bool exif_take(fsy_image *image, io_tags *tags, const uint8_t *data, size_t size, GError **error)
{
    tags->exif = exif_without_prefix(data, size);
    g_autoptr(ExifData) exif = exif_load(data, size);
    if (exif) {
        read_geometry(exif, tags);
        read_colour(exif, &tags->colour);
    }
    return exif_turn_upright(image, data, size, error);
}

static void empty(ExifContent *directory)
{
    for (unsigned i = directory->count; i > 0; i--)
        exif_content_remove_entry(directory, directory->entries[i - 1]);
}

static GBytes *save_without_thumbnail(ExifData *exif)
{
    empty(exif->ifd[EXIF_IFD_1]);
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

static bool is_safe(const ExifEntry *entry)
{
    /* Windows stores its text as bytes. */
    bool is_text = entry->format == EXIF_FORMAT_ASCII || entry->format == EXIF_FORMAT_BYTE;
    /* Those of the main and the EXIF directory, from first to last. */
    static const ExifTag safe[][2] = {
        {EXIF_TAG_IMAGE_WIDTH, EXIF_TAG_IMAGE_LENGTH},
        {EXIF_TAG_IMAGE_DESCRIPTION, EXIF_TAG_MODEL},
        {EXIF_TAG_ORIENTATION, EXIF_TAG_ORIENTATION},
        {EXIF_TAG_X_RESOLUTION, EXIF_TAG_Y_RESOLUTION},
        {EXIF_TAG_RESOLUTION_UNIT, EXIF_TAG_RESOLUTION_UNIT},
        {EXIF_TAG_SOFTWARE, EXIF_TAG_DATE_TIME},
        {EXIF_TAG_ARTIST, EXIF_TAG_ARTIST},
        {EXIF_TAG_YCBCR_POSITIONING, EXIF_TAG_YCBCR_POSITIONING},
        {EXIF_TAG_COPYRIGHT, EXIF_TAG_COPYRIGHT},
        {EXIF_TAG_EXPOSURE_TIME, EXIF_TAG_FNUMBER},
        {EXIF_TAG_EXPOSURE_PROGRAM, EXIF_TAG_EXPOSURE_PROGRAM},
        {EXIF_TAG_ISO_SPEED_RATINGS, EXIF_TAG_ISO_SPEED_RATINGS},
        {EXIF_TAG_SENSITIVITY_TYPE, EXIF_TAG_ISO_SPEED},
        {EXIF_TAG_EXIF_VERSION, EXIF_TAG_FOCAL_LENGTH}, /* dates and exposure */
        {EXIF_TAG_SUB_SEC_TIME, EXIF_TAG_SUB_SEC_TIME_DIGITIZED},
        {EXIF_TAG_XP_TITLE, EXIF_TAG_XP_SUBJECT},
        {EXIF_TAG_FLASH_PIX_VERSION, EXIF_TAG_PIXEL_Y_DIMENSION},
        {EXIF_TAG_FOCAL_PLANE_X_RESOLUTION, EXIF_TAG_FOCAL_PLANE_RESOLUTION_UNIT},
        {EXIF_TAG_EXPOSURE_INDEX, EXIF_TAG_SCENE_TYPE},
        {EXIF_TAG_CUSTOM_RENDERED, EXIF_TAG_SHARPNESS},
        {EXIF_TAG_SUBJECT_DISTANCE_RANGE, EXIF_TAG_SUBJECT_DISTANCE_RANGE},
        {EXIF_TAG_LENS_SPECIFICATION, EXIF_TAG_LENS_MODEL},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(safe); i++)
        if (entry->tag >= safe[i][0] && entry->tag <= safe[i][1])
            return !is_text || !entry->data || io_is_safe_text(entry->data, entry->size);
    return false;
}

bool exif_keep_safe(GBytes **exif)
{
    g_autoptr(GBytes) given = g_steal_pointer(exif);
    g_autoptr(ExifData) data = exif_load(g_bytes_get_data(given, NULL), g_bytes_get_size(given));
    if (!data)
        return true;
    bool had_others = data->ifd[EXIF_IFD_GPS]->count > 0;
    empty(data->ifd[EXIF_IFD_GPS]);
    empty(data->ifd[EXIF_IFD_INTEROPERABILITY]);
    ExifContent *directories[] = {data->ifd[EXIF_IFD_0], data->ifd[EXIF_IFD_EXIF]};
    for (size_t d = 0; d < G_N_ELEMENTS(directories); d++) {
        for (unsigned i = directories[d]->count; i > 0; i--) {
            if (is_safe(directories[d]->entries[i - 1]))
                continue;
            exif_content_remove_entry(directories[d], directories[d]->entries[i - 1]);
            had_others = true;
        }
    }
    /* Always anew, since the old bytes may hold what no tag points to. */
    if (directories[0]->count > 0 || directories[1]->count > 0)
        *exif = save_without_thumbnail(data);
    return had_others;
}

char *exif_find_text(GBytes *exif, int tag)
{
    g_autoptr(ExifData) data = exif_load(g_bytes_get_data(exif, NULL), g_bytes_get_size(exif));
    const ExifEntry *entry =
        data ? exif_content_get_entry(data->ifd[EXIF_IFD_0], (ExifTag)tag) : NULL;
    return entry && entry->format == EXIF_FORMAT_ASCII
               ? g_strndup((const char *)entry->data, entry->size)
               : NULL;
}

void exif_add_text(GBytes **exif, int tag, const char *text)
{
    g_autoptr(ExifData) data =
        *exif ? exif_load(g_bytes_get_data(*exif, NULL), g_bytes_get_size(*exif)) : exif_data_new();
    bool has_it = !data || exif_content_get_entry(data->ifd[EXIF_IFD_0], (ExifTag)tag);
    ExifEntry *entry = has_it ? NULL : exif_entry_new();
    if (!entry)
        return;
    entry->tag = (ExifTag)tag;
    entry->format = EXIF_FORMAT_ASCII;
    entry->components = entry->size = (unsigned)strlen(text) + 1;
    entry->data = (unsigned char *)strdup(text);
    if (entry->data)
        exif_content_add_entry(data->ifd[EXIF_IFD_0], entry);
    exif_entry_unref(entry);
    g_bytes_unref(*exif);
    *exif = save_without_thumbnail(data);
}
