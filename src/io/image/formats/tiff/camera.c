#include "io/image/formats/tiff/camera.h"

#include "io/image/exif.h"
#include "io/image/exif_tags.h"
#include "io/image/format.h"

#include <libexif/exif-data.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#define MOST_VALUES 4096

static const struct directory {
    ExifIfd ifd;
    uint32_t pointer;
    int (*read)(TIFF *tiff, toff_t offset);
    int (*create)(TIFF *tiff);
} directories[] = {
    {EXIF_IFD_EXIF, TIFFTAG_EXIFIFD, TIFFReadEXIFDirectory, TIFFCreateEXIFDirectory},
    {EXIF_IFD_GPS, TIFFTAG_GPSIFD, TIFFReadGPSDirectory, TIFFCreateGPSDirectory},
};

/* What a page's own directory says of the camera. */
static const uint32_t page_tags[] = {TIFFTAG_MAKE, TIFFTAG_MODEL, TIFFTAG_DATETIME};

/* These too are written there, but are read as text. */
static const uint32_t text_tags[] = {TIFFTAG_IMAGEDESCRIPTION, TIFFTAG_ARTIST, TIFFTAG_COPYRIGHT,
                                     TIFFTAG_SOFTWARE};

/* One value as libtiff takes and gives it, where fractions are floats of either size. */
typedef union value {
    uint8_t byte;
    uint16_t word;
    uint32_t number;
    float single;
    double real;
} value;

static bool is_fraction(TIFFDataType type)
{
    return type == TIFF_RATIONAL || type == TIFF_SRATIONAL;
}

static const TIFFField *movable_field(TIFF *tiff, uint32_t tag)
{
    const TIFFField *field = TIFFFindField(tiff, tag, TIFF_ANY);
    if (!field || TIFFFieldIsAnonymous(field) || tag == EXIFTAG_MAKERNOTE)
        return NULL;
    TIFFDataType type = TIFFFieldDataType(field);
    bool has_count = TIFFFieldPassCount(field) || TIFFFieldReadCount(field) > 0;
    bool is_known = type <= TIFF_RATIONAL || type == TIFF_UNDEFINED || type == TIFF_SRATIONAL;
    return type == TIFF_ASCII || (is_known && has_count) ? field : NULL;
}

/* Points `values` at libtiff's own, or at `one`, and returns their count. */
static uint32_t get_values(TIFF *tiff, const TIFFField *field, value *one, const uint8_t **values)
{
    uint32_t tag = TIFFFieldTag(field);
    value count = {.number = 0};
    if (TIFFFieldPassCount(field)) {
        TIFFGetField(tiff, tag, &count, values);
        return TIFFFieldSetGetCountSize(field) == sizeof count.word ? count.word : count.number;
    }
    if (TIFFFieldDataType(field) == TIFF_ASCII)
        return TIFFGetField(tiff, tag, values) && *values ? strlen((const char *)*values) + 1 : 0;
    if (TIFFFieldReadCount(field) > 1)
        return TIFFGetField(tiff, tag, values) ? (uint32_t)TIFFFieldReadCount(field) : 0;
    *values = &one->byte;
    return TIFFGetField(tiff, tag, one) ? 1 : 0;
}

static void read_field(TIFF *tiff, uint32_t tag, ExifContent *content)
{
    const TIFFField *field = movable_field(tiff, tag);
    const uint8_t *values = NULL;
    value one;
    uint32_t count = field ? get_values(tiff, field, &one, &values) : 0;
    ExifEntry *entry = values && count > 0 && count <= MOST_VALUES ? exif_entry_new() : NULL;
    if (!entry)
        return;
    TIFFDataType type = TIFFFieldDataType(field);
    size_t size = (size_t)TIFFDataWidth(type), held = (size_t)TIFFFieldSetGetSize(field);
    entry->tag = (ExifTag)tag;
    entry->format = (ExifFormat)type;
    entry->components = count;
    entry->size = (unsigned)(count * size);
    entry->data = calloc(count, size);
    for (size_t i = 0; entry->data && is_fraction(type) && i < count; i++) {
        value given;
        memcpy(&given, values + i * held, held);
        double real = held == sizeof given.single ? given.single : given.real;
        uint32_t fraction[2];
        io_nearest_fraction(fabs(real), fraction);
        fraction[0] = real < 0 ? -fraction[0] : fraction[0];
        io_copy_samples(entry->data + i * size, fraction, 2, sizeof *fraction, G_BIG_ENDIAN);
    }
    if (entry->data && !is_fraction(type))
        io_copy_samples(entry->data, values, count, size, G_BIG_ENDIAN);
    if (entry->data)
        exif_content_add_entry(content, entry);
    exif_entry_unref(entry);
}

GBytes *tiff_read_exif(TIFF *tiff)
{
    g_autoptr(ExifData) exif = exif_data_new();
    if (!exif)
        return NULL;
    exif_data_set_byte_order(exif, EXIF_BYTE_ORDER_MOTOROLA);
    for (size_t i = 0; i < G_N_ELEMENTS(page_tags); i++)
        read_field(tiff, page_tags[i], exif->ifd[EXIF_IFD_0]);
    toff_t offsets[G_N_ELEMENTS(directories)] = {0};
    for (size_t i = 0; i < G_N_ELEMENTS(directories); i++)
        TIFFGetField(tiff, directories[i].pointer, &offsets[i]);
    for (size_t i = 0; i < G_N_ELEMENTS(directories); i++) {
        int count =
            offsets[i] && directories[i].read(tiff, offsets[i]) ? TIFFGetTagListCount(tiff) : 0;
        for (int at = 0; at < count; at++)
            read_field(tiff, TIFFGetTagListEntry(tiff, at), exif->ifd[directories[i].ifd]);
    }
    /* A date alone, which most programs write, does not make a photo. */
    if (!offsets[0] && !offsets[1] && !exif_content_get_entry(exif->ifd[EXIF_IFD_0], EXIF_TAG_MAKE))
        return NULL;
    uint8_t *block = NULL;
    unsigned size = 0;
    exif_data_save_data(exif, &block, &size);
    GBytes *bytes = block ? exif_without_prefix(block, size) : NULL;
    free(block);
    return bytes;
}

static void set_values(TIFF *tiff, const TIFFField *field, const uint8_t *values, uint32_t count)
{
    uint32_t tag = TIFFFieldTag(field);
    size_t held = (size_t)TIFFFieldSetGetSize(field);
    TIFFDataType type = TIFFFieldDataType(field);
    value one;
    memcpy(&one, values, held);
    if (TIFFFieldPassCount(field))
        TIFFSetField(tiff, tag, count, values);
    else if (type == TIFF_ASCII || (count > 1 && count == (uint32_t)TIFFFieldReadCount(field)))
        TIFFSetField(tiff, tag, values);
    else if (TIFFFieldReadCount(field) == 1 && is_fraction(type))
        TIFFSetField(tiff, tag, held == sizeof one.single ? one.single : one.real);
    else if (TIFFFieldReadCount(field) == 1)
        TIFFSetField(tiff, tag, io_read_number(values, held, G_BYTE_ORDER));
}

static void write_field(ExifEntry *entry, void *tiff)
{
    const TIFFField *field = movable_field(tiff, entry->tag);
    TIFFDataType type = (TIFFDataType)entry->format;
    size_t size = (size_t)TIFFDataWidth(type), count = entry->components;
    if (!field || TIFFFieldDataType(field) != type || count == 0 || count * size > entry->size)
        return;
    bool is_big = exif_data_get_byte_order(entry->parent->parent) == EXIF_BYTE_ORDER_MOTOROLA;
    int order = is_big ? G_BIG_ENDIAN : G_LITTLE_ENDIAN;
    size_t held = (size_t)TIFFFieldSetGetSize(field);
    g_autofree uint8_t *values = g_malloc0_n(count + 1, sizeof(value)); /* text ends in a 0 */
    for (size_t i = 0; is_fraction(type) && i < count; i++) {
        uint32_t above = io_read_number(entry->data + i * size, 4, order);
        uint32_t below = io_read_number(entry->data + i * size + 4, 4, order);
        double real = below ? (type == TIFF_SRATIONAL ? (double)(int32_t)above : above) / below : 0;
        value given =
            held == sizeof(float) ? (value){.single = (float)real} : (value){.real = real};
        memcpy(values + i * held, &given, held);
    }
    if (!is_fraction(type))
        io_copy_samples(values, entry->data, count, size, order);
    set_values(tiff, field, values, (uint32_t)count);
}

static void write_to_page(TIFF *tiff, ExifData *exif, const uint32_t *tags, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        ExifEntry *entry = exif_content_get_entry(exif->ifd[EXIF_IFD_0], (ExifTag)tags[i]);
        if (entry)
            write_field(entry, tiff);
    }
}

void tiff_write_exif(TIFF *tiff, GBytes *bytes)
{
    g_autoptr(ExifData) exif = exif_load(g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes));
    if (!exif)
        return;
    uint64_t offsets[G_N_ELEMENTS(directories)] = {0};
    for (size_t i = 0; i < G_N_ELEMENTS(directories); i++) {
        ExifContent *content = exif->ifd[directories[i].ifd];
        if (content->count == 0)
            continue;
        TIFFFreeDirectory(tiff);
        directories[i].create(tiff);
        exif_content_foreach_entry(content, write_field, tiff);
        if (TIFFGetTagListCount(tiff) > 0)
            TIFFWriteCustomDirectory(tiff, &offsets[i]);
    }
    TIFFFreeDirectory(tiff);
    TIFFCreateDirectory(tiff);
    for (size_t i = 0; i < G_N_ELEMENTS(directories); i++)
        if (offsets[i])
            TIFFSetField(tiff, directories[i].pointer, offsets[i]);
    write_to_page(tiff, exif, page_tags, G_N_ELEMENTS(page_tags));
    write_to_page(tiff, exif, text_tags, G_N_ELEMENTS(text_tags));
}
