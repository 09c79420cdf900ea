#include "io/image/exif.h"

#include "io/image/format.h"

#include <string.h>

#define UPRIGHT 1

ExifData *exif_load(const uint8_t *data, size_t size)
{
    static const uint8_t prefix[] = "Exif\0";
    g_autoptr(GByteArray) block = g_byte_array_new();
    if (size < sizeof prefix || memcmp(data, prefix, sizeof prefix) != 0)
        g_byte_array_append(block, prefix, sizeof prefix);
    g_byte_array_append(block, data, (guint)size);
    ExifData *exif = exif_data_new();
    if (exif) { /* as it is, with no tag made up or dropped */
        exif_data_unset_option(exif, EXIF_DATA_OPTION_FOLLOW_SPECIFICATION);
        exif_data_unset_option(exif, EXIF_DATA_OPTION_IGNORE_UNKNOWN_TAGS);
        exif_data_load_data(exif, block->data, block->len);
    }
    return exif;
}

static int read_orientation(const uint8_t *data, size_t size)
{
    ExifData *exif = exif_load(data, size);
    if (!exif)
        return UPRIGHT;
    int orientation = UPRIGHT;
    ExifEntry *entry = exif_content_get_entry(exif->ifd[EXIF_IFD_0], EXIF_TAG_ORIENTATION);
    if (entry && entry->format == EXIF_FORMAT_SHORT && entry->size >= 2)
        orientation = exif_get_short(entry->data, exif_data_get_byte_order(exif));
    exif_data_unref(exif);
    return orientation;
}

bool exif_turn_upright(fsy_image *image, const uint8_t *data, size_t size, GError **error)
{
    return exif_orient(image, read_orientation(data, size), error);
}

bool exif_orient(fsy_image *image, int orientation, GError **error)
{
    /* Whether each orientation swaps the axes, and reverses the stored x and y. */
    static const struct {
        bool swap, flip_x, flip_y;
    } turns[] = {[2] = {0, 1, 0}, {0, 1, 1}, {0, 0, 1}, {1, 0, 0}, {1, 0, 1}, {1, 1, 1}, {1, 1, 0}};
    if (orientation < 2 || orientation >= (int)G_N_ELEMENTS(turns))
        return true;
    bool swap = turns[orientation].swap;
    size_t bytes = io_row_bytes(image) / (size_t)image->width;
    fsy_image upright;
    if (!io_alloc_image(&upright, swap ? image->height : image->width,
                        swap ? image->width : image->height, image->channels, image->depth, error))
        return false;
    uint8_t *to = upright.pixels;
    for (int y = 0; y < upright.height; y++) {
        for (int x = 0; x < upright.width; x++, to += bytes) {
            int u = swap ? y : x, v = swap ? x : y;
            u = turns[orientation].flip_x ? image->width - 1 - u : u;
            v = turns[orientation].flip_y ? image->height - 1 - v : v;
            memcpy(to, io_row(image, v) + (size_t)u * bytes, bytes);
        }
    }
    fsy_image_free(image);
    *image = upright;
    return true;
}
