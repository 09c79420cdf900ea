/* What we need of OpenEXR, whose whole interface is C++. */
#ifndef IO_IMAGE_FORMATS_EXR_LIBRARY_H
#define IO_IMAGE_FORMATS_EXR_LIBRARY_H

#include <glib.h>

G_BEGIN_DECLS

#include "io/image/format.h"

typedef struct exr_file exr_file;

typedef struct exr_channel {
    const char *name; /* "layer.R". Where there are several parts, a bare name gets its part's. */
    int part;
    bool is_half;
} exr_channel;

/* A channel to read, by its index, and what to multiply it by. */
typedef struct exr_pick {
    int channel;
    float factor;
} exr_pick;

#define EXR_ZEROS (-1) /* as a pick's channel */

/* Reads the headers. The bytes must outlive the file. */
exr_file *exr_open(const uint8_t *bytes, size_t size, GError **error);
void exr_close(exr_file *file);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(exr_file, exr_close)

/* Those of all parts, ending in one with no name. */
const exr_channel *exr_channels(const exr_file *file);

bool exr_read_tags(const exr_file *file, int part, io_tags *tags, GError **error);

/* Fills a zeroed image of floats that shows `window`, with a pick for each of its channels.
 * Luminance and chroma (Y, RY, BY) are offered as the channels R, G and B. */
bool exr_read(exr_file *file, const exr_pick *picks, io_window window, fsy_image *image,
              GError **error);

/* Keeps those of io_tags' attributes that are known to be safe, and returns whether there were
 * others. */
bool exr_keep_safe(GBytes **attributes);

/* The file that a picture came from, and its channels there. */
typedef struct exr_original {
    exr_file *file;
    const exr_pick *picks;
    int count;
} exr_original;

/* Floats with a name for each channel. The tags' windows and `is_half` are obeyed as they are. */
GBytes *exr_write(const fsy_image *image, const char *const *names, const io_tags *tags,
                  GError **error);

/* The same with all of `original` but its picture. */
GBytes *exr_rewrite(const fsy_image *image, const char *const *names, const io_tags *tags,
                    const exr_original *original, GError **error);

G_END_DECLS

#endif
