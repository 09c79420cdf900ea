/* Two formats of little-endian floats after a short header: .flo, and the .bin of patch errors. */
#include "io/image/formats/flo.h"

#include "io/base/file.h"
#include "io/image/image.h"

#include <math.h>
#include <string.h>

#define MAGIC "PIEH"

typedef struct flo_header {
    char magic[4];
    int32_t width, height;
} flo_header;

static bool recognises(const uint8_t *bytes, size_t size)
{
    return size >= strlen(MAGIC) && memcmp(bytes, MAGIC, strlen(MAGIC)) == 0;
}

static bool decode(const io_source *file, fsy_image *flow, G_GNUC_UNUSED io_tags *tags,
                   GError **error)
{
    flo_header header;
    if (!recognises(file->bytes, file->size))
        return io_fail(error, "not a .flo file: it does not start with " MAGIC);
    if (file->size < sizeof header)
        return io_fail(error, IO_CUT_OFF);
    memcpy(&header, file->bytes, sizeof header);
    if (!io_alloc_image(flow, GINT32_FROM_LE(header.width), GINT32_FROM_LE(header.height), 2,
                        FSY_F32, error))
        return false;
    if (file->size - sizeof header < fsy_image_bytes(flow))
        return io_fail(error, IO_CUT_OFF);
    float *values = flow->pixels;
    size_t count = io_sample_count(flow);
    io_copy_samples(values, file->bytes + sizeof header, count, sizeof(float), G_LITTLE_ENDIAN);
    for (size_t i = 0; i < count; i++)
        values[i] = isfinite(values[i]) ? values[i] : 2 * IO_FLO_UNKNOWN;
    return true;
}

static GBytes *encode_floats(const void *header, size_t size, const fsy_image *image,
                             GError **error)
{
    uint8_t *body;
    GBytes *file = io_new_file(header, size, fsy_image_bytes(image), &body, error);
    if (file)
        io_copy_samples(body, image->pixels, io_sample_count(image), sizeof(float),
                        G_LITTLE_ENDIAN);
    return file;
}

static GBytes *encode_flo(const fsy_image *flow, G_GNUC_UNUSED const io_tags *tags, GError **error)
{
    flo_header header = {MAGIC, GINT32_TO_LE(flow->width), GINT32_TO_LE(flow->height)};
    return encode_floats(&header, sizeof header, flow, error);
}

static GBytes *encode_error_bin(const fsy_image *errors, G_GNUC_UNUSED const io_tags *tags,
                                GError **error)
{
    uint64_t count = GUINT64_TO_LE(io_sample_count(errors));
    return encode_floats(&count, sizeof count, errors, error);
}

const io_format io_flo = {
    .name = "FLO",
    .extensions = {"flo"},
    .recognises = recognises,
    .decode = decode,
    .encode = encode_flo,
    .channels = IO_SET(2),
    .depths = IO_SET(FSY_F32),
};

const io_format io_error_bin = {
    .name = "BIN",
    .extensions = {"bin"},
    .encode = encode_error_bin,
    .channels = IO_SET(1),
    .depths = IO_SET(FSY_F32),
};

bool io_read_flo(const char *path, fsy_image *flow, GError **error)
{
    size_t limit = sizeof(flo_header) + (size_t)FSY_MAX_PIXELS * 2 * sizeof(float);
    *flow = (fsy_image){0};
    g_autoptr(GBytes) file = io_read_wanted_file(path, limit, recognises, error);
    if (!file)
        return false;
    io_source source = {.bytes = g_bytes_get_data(file, NULL), .size = g_bytes_get_size(file)};
    if (decode(&source, flow, NULL, error))
        return true;
    fsy_image_free(flow);
    return io_blame(error, path);
}
