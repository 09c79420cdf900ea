/* The flattened picture of a Photoshop file. stb_image unpacks it. It cannot tell transparency from
 * a saved selection and reads no resource, so the sections before the picture are looked at here.
 */
#include "io/image/format.h"
#include "io/image/formats/photoshop.h"

#include <stb_image.h>
#include <string.h>

enum {
    AT_VERSION = 4,
    AT_CHANNELS = 12,
    AT_HEIGHT = 14,
    AT_WIDTH = 18,
    AT_BITS = 22,
    AT_MODE = 24
};
enum { HEADER_BYTES = 26, EMPTY_SECTIONS_BYTES = 12, RUN_LENGTH = 1 };
enum mode { GREY = 1, RGB = 3 };

#define FIXED_POINT_ONE 65536.0
#define MATTE_TOLERANCE (2 / 255.0f)

static bool recognises(const uint8_t *bytes, size_t size)
{
    return size >= 4 && memcmp(bytes, "8BPS", 4) == 0;
}

static bool check_is_flattened(span resources, GError **error)
{
    span version = photoshop_find_resource(resources, PHOTOSHOP_VERSION_INFO);
    return version.size < 5 || version.bytes[4] != 0 ||
           io_fail(error, "it holds no flattened picture; save it with Maximize Compatibility");
}

static void read_tags(span resources, io_tags *tags)
{
    span icc = photoshop_find_resource(resources, PHOTOSHOP_ICC_PROFILE),
         xmp = photoshop_find_resource(resources, PHOTOSHOP_XMP);
    span exif = photoshop_find_resource(resources, PHOTOSHOP_EXIF),
         resolution = photoshop_find_resource(resources, PHOTOSHOP_RESOLUTION);
    if (icc.size > 0)
        tags->colour.icc = g_bytes_new(icc.bytes, icc.size);
    if (exif.size > 0) /* Photoshop's pixels are upright, whatever this says */
        tags->exif = g_bytes_new(exif.bytes, exif.size);
    if (xmp.size > 0)
        tags->xmp = g_bytes_new(xmp.bytes, xmp.size);
    tags->iptc = photoshop_read_iptc(resources.bytes, resources.size);
    for (int axis = 0; axis < 2; axis++) {
        tags->dpi[axis] = span_take_number(&resolution, 4) / FIXED_POINT_ONE;
        span_take(&resolution, 4); /* the units that Photoshop shows */
    }
}

/* A negative count of layers says that the first extra channel is transparency. With 16 bits the
 * layers lie in a tagged block, and a file without layers has only that channel to go by. */
static bool extra_is_transparency(span section)
{
    span layers = span_take_section(&section);
    span_take_section(&section); /* the global mask */
    if (layers.size == 0 && section.size > 12 && memcmp(section.bytes, "8BIMLr16", 8) == 0) {
        span_take(&section, 8);
        layers = span_take_section(&section);
    }
    if (layers.size == 0)
        return section.size >= 8 && memcmp(section.bytes, "8BIMMt", 6) == 0;
    return layers.bytes[0] > INT8_MAX;
}

/* stb_image knows only RGB, takes any fourth channel for alpha, and misreads packed 16-bit samples.
 * So it is shown the planes as one tall channel of bytes, which it unpacks into red. */
static stbi_uc *unpack_planes(span picture, size_t stored, const fsy_image *image, GError **error)
{
    size_t rows = (size_t)image->height * (size_t)image->channels;
    size_t row_size = fsy_image_bytes(image) / rows, size = fsy_image_bytes(image);
    uint32_t shape[] = {(uint32_t)rows, (uint32_t)row_size},
             compression = span_take_number(&picture, 2);
    span row_sizes =
        span_take(&picture, compression == RUN_LENGTH ? 2 * stored * (size_t)image->height : 0);
    row_sizes.size = MIN(row_sizes.size, 2 * rows);
    if (compression == RUN_LENGTH) {
        size = 0;
        for (span rest = row_sizes; rest.size > 0;)
            size += span_take_number(&rest, 2);
    }
    span planes = span_take(&picture, size);
    if (picture.is_cut_off || compression > RUN_LENGTH) {
        (void)io_fail(error, picture.is_cut_off && compression <= RUN_LENGTH
                                 ? IO_CUT_OFF
                                 : "its flattened picture has an unknown compression");
        return NULL;
    }
    uint8_t header[HEADER_BYTES + EMPTY_SECTIONS_BYTES + 2] = "8BPS";
    header[AT_VERSION + 1] = header[AT_CHANNELS + 1] = 1;
    io_copy_samples(header + AT_HEIGHT, shape, 2, sizeof *shape, G_BIG_ENDIAN);
    header[AT_BITS + 1] = 8;
    header[AT_MODE + 1] = RGB;
    header[sizeof header - 1] = (uint8_t)compression;
    g_autoptr(GByteArray) file = g_byte_array_append(g_byte_array_new(), header, sizeof header);
    g_byte_array_append(file, row_sizes.bytes, (guint)row_sizes.size);
    g_byte_array_append(file, planes.bytes, (guint)planes.size);
    int width, height;
    stbi_uc *pixels =
        stbi_load_from_memory(file->data, (int)file->len, &width, &height, NULL, STBI_rgb_alpha);
    if (!pixels)
        (void)io_fail(error, "bad PSD: %s", stbi_failure_reason());
    return pixels;
}

static void interleave(const stbi_uc *red, fsy_image *image)
{
    size_t channels = (size_t)image->channels, count = io_sample_count(image);
    for (size_t c = 0; c < channels; c++) {
        for (size_t i = c; i < count && image->depth == FSY_U8;
             i += channels, red += STBI_rgb_alpha)
            ((uint8_t *)image->pixels)[i] = *red;
        for (size_t i = c; i < count && image->depth == FSY_U16;
             i += channels, red += 2 * STBI_rgb_alpha)
            ((uint16_t *)image->pixels)[i] = (uint16_t)(*red << 8 | red[STBI_rgb_alpha]);
    }
}

/* Photoshop lays the picture over white. Some programs do not, which shows in a darker pixel. */
static void remove_white_matte(fsy_image *image)
{
    size_t step = (size_t)image->channels, count = io_sample_count(image);
    for (size_t i = 0; i < count; i++)
        if (i % step != step - 1 &&
            fsy_image_get(image, i) + fsy_image_get(image, i - i % step + step - 1) <
                1 - MATTE_TOLERANCE)
            return;
    for (size_t start = 0; start < count; start += step) {
        float alpha = fsy_image_get(image, start + step - 1);
        for (size_t i = start; alpha > 0 && alpha < 1 && i < start + step - 1; i++)
            fsy_image_set(image, i, (fsy_image_get(image, i) - (1 - alpha)) / alpha);
    }
}

static bool decode(const io_source *source, fsy_image *image, io_tags *tags, GError **error)
{
    span file = {source->bytes, source->size};
    const uint8_t *header = span_take(&file, HEADER_BYTES).bytes;
    if (file.is_cut_off)
        return io_fail(error, IO_CUT_OFF);
    int mode = (int)io_read_number(header + AT_MODE, 2, G_BIG_ENDIAN);
    int bits = (int)io_read_number(header + AT_BITS, 2, G_BIG_ENDIAN);
    if (io_read_number(header + AT_VERSION, 2, G_BIG_ENDIAN) != 1)
        return io_fail(error, "Photoshop's large format (PSB) is not read; save it as PSD or TIFF");
    if ((mode != GREY && mode != RGB) || (bits != 8 && bits != 16))
        return io_fail(error,
                       "only grey and RGB PSD files of 8 or 16 bits are read; save it as TIFF");
    span_take_section(&file); /* the palette */
    span resources = span_take_section(&file), layers = span_take_section(&file);
    size_t stored = io_read_number(header + AT_CHANNELS, 2, G_BIG_ENDIAN);
    size_t colours = mode == RGB ? 3 : 1;
    bool has_alpha = stored > colours && extra_is_transparency(layers);
    if (!io_alloc_image(image, io_read_number(header + AT_WIDTH, 4, G_BIG_ENDIAN),
                        io_read_number(header + AT_HEIGHT, 4, G_BIG_ENDIAN),
                        (int)colours + has_alpha, bits == 16 ? FSY_U16 : FSY_U8, error))
        return false;
    if (stored < colours)
        return io_fail(error, "bad PSD: it lacks a channel");
    stbi_uc *planes =
        check_is_flattened(resources, error) ? unpack_planes(file, stored, image, error) : NULL;
    if (!planes)
        return false;
    interleave(planes, image);
    stbi_image_free(planes);
    if (has_alpha)
        remove_white_matte(image);
    if (stored > colours + has_alpha)
        io_tags_add_note(tags, "its saved selections or spot channels are not read");
    read_tags(resources, tags);
    return true;
}

const io_format io_psd = {
    .name = "PSD",
    .extensions = {"psd"},
    .recognises = recognises,
    .decode = decode,
};
