/* Two formats of little-endian floats after a short header: .flo, and the .bin of patch errors. */
#include "io/image/formats/flo.h"

#include "io/base/file.h"
#include "io/base/path.h"
#include "io/image/formats/exr/exr.h"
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
    io_copy_samples(flow->pixels, file->bytes + sizeof header, io_sample_count(flow), sizeof(float),
                    G_LITTLE_ENDIAN);
    return true;
}

static void mark_unknown(fsy_image *flow)
{
    float *values = flow->pixels;
    for (size_t i = 0, count = io_sample_count(flow); i < count; i++)
        values[i] = isfinite(values[i]) ? values[i] : 2 * IO_FLO_UNKNOWN;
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

static bool is_motion(const uint8_t *bytes, size_t size)
{
    return recognises(bytes, size) || io_exr.recognises(bytes, size);
}

bool io_read_motion(const char *path, int step, fsy_image *flow, GError **error)
{
    *flow = (fsy_image){0};
    io_source source = {0};
    g_autofree char *name = path_split_layer(path, &source.layer);
    g_autoptr(GBytes) file = io_read_wanted_file(name, IO_MOST_FILE_BYTES, is_motion, error);
    if (!file)
        return false;
    source.bytes = g_bytes_get_data(file, &source.size);
    if (io_exr.recognises(source.bytes, source.size) ? exr_decode_motion(&source, step, flow, error)
                                                     : decode(&source, flow, NULL, error)) {
        mark_unknown(flow);
        return true;
    }
    fsy_image_free(flow);
    return io_prefix_error(error, path);
}
