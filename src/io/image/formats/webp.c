/* WebP through libwebp. It is written lossless, down to the colour under transparent pixels. */
#include "io/image/exif_tags.h"
#include "io/image/format.h"
#include "io/image/trailer.h"

#include <string.h>
#include <webp/decode.h>
#include <webp/encode.h>
#include <webp/mux.h>

#define EFFORT 1 /* of 9: more takes several times as long and saves a few per cent */
#define RIFF_HEADER_BYTES 12
#define CHUNK_HEADER_BYTES 8

G_DEFINE_AUTOPTR_CLEANUP_FUNC(WebPMux, WebPMuxDelete)
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(WebPMemoryWriter, WebPMemoryWriterClear)
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(WebPPicture, WebPPictureFree)

static bool recognises(const uint8_t *bytes, size_t size)
{
    return size >= RIFF_HEADER_BYTES && memcmp(bytes, "RIFF", 4) == 0 &&
           memcmp(bytes + 8, "WEBP", 4) == 0;
}

static bool is_animation(const uint8_t *bytes, size_t size)
{
    WebPBitstreamFeatures features;
    return WebPGetFeatures(bytes, size, &features) == VP8_STATUS_OK && features.has_animation;
}

static bool check(VP8StatusCode status, GError **error)
{
    return status == VP8_STATUS_OK ||
           io_fail(error, "bad WebP: %s",
                   status == VP8_STATUS_NOT_ENOUGH_DATA ? IO_CUT_OFF
                   : status == VP8_STATUS_OUT_OF_MEMORY ? "out of memory"
                                                        : "the file is damaged");
}

/* libwebpmux gives up on a whole file whose header does not announce a chunk, as some tools that
 * add tags leave it. */
static GBytes *read_chunk(const io_source *file, const char *name)
{
    for (size_t at = RIFF_HEADER_BYTES; at + CHUNK_HEADER_BYTES <= file->size;) {
        size_t start = at + CHUNK_HEADER_BYTES;
        size_t size = io_read_number(file->bytes + at + 4, 4, G_LITTLE_ENDIAN);
        if (size > 0 && size <= file->size - start && memcmp(file->bytes + at, name, 4) == 0)
            return g_bytes_new(file->bytes + start, size);
        at = start + size + size % 2;
    }
    return NULL;
}

static bool read_tags(const io_source *file, fsy_image *image, io_tags *tags, GError **error)
{
    tags->colour.icc = read_chunk(file, "ICCP");
    tags->xmp = read_chunk(file, "XMP ");
    g_autoptr(GBytes) exif = read_chunk(file, "EXIF");
    return !exif ||
           exif_take(image, tags, g_bytes_get_data(exif, NULL), g_bytes_get_size(exif), error);
}

static bool decode(const io_source *file, fsy_image *image, io_tags *tags, GError **error)
{
    WebPDecoderConfig config;
    if (!WebPInitDecoderConfig(&config))
        return io_fail(error, "libwebp is of another version");
    if (!check(WebPGetFeatures(file->bytes, file->size, &config.input), error))
        return false;
    if (config.input.has_animation)
        return io_fail(error, "an animated WebP, where one picture is needed; `fragsynth video "
                              "-extract` saves its frames");
    if (!io_alloc_image(image, config.input.width, config.input.height,
                        config.input.has_alpha ? 4 : 3, FSY_U8, error))
        return false;
    config.output.colorspace = config.input.has_alpha ? MODE_RGBA : MODE_RGB;
    config.output.is_external_memory = true;
    config.output.u.RGBA =
        (WebPRGBABuffer){image->pixels, (int)io_row_bytes(image), fsy_image_bytes(image)};
    return check(WebPDecode(file->bytes, file->size, &config), error) &&
           read_tags(file, image, tags, error);
}

static bool compress(const fsy_image *image, WebPMemoryWriter *writer, GError **error)
{
    WebPConfig config;
    g_auto(WebPPicture) picture = {0};
    if (!WebPConfigInit(&config) || !WebPConfigLosslessPreset(&config, EFFORT) ||
        !WebPPictureInit(&picture))
        return io_fail(error, "libwebp is of another version");
    config.exact = true;
    picture.use_argb = true;
    picture.width = image->width;
    picture.height = image->height;
    picture.writer = WebPMemoryWrite;
    picture.custom_ptr = writer;
    int stride = (int)io_row_bytes(image);
    bool imported = image->channels == 4 ? WebPPictureImportRGBA(&picture, image->pixels, stride)
                                         : WebPPictureImportRGB(&picture, image->pixels, stride);
    return (imported && WebPEncode(&config, &picture)) || io_fail(error, "out of memory");
}

static bool write_chunk(WebPMux *mux, const char *name, GBytes *bytes)
{
    if (!bytes)
        return true;
    WebPData chunk = {g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes)};
    return WebPMuxSetChunk(mux, name, &chunk, false) == WEBP_MUX_OK;
}

static GBytes *encode(const fsy_image *image, const io_tags *tags, GError **error)
{
    if (MAX(image->width, image->height) > WEBP_MAX_DIMENSION) {
        (void)io_fail(error, "WebP holds at most %d pixels a side; use .png", WEBP_MAX_DIMENSION);
        return NULL;
    }
    g_auto(WebPMemoryWriter) writer;
    WebPMemoryWriterInit(&writer);
    if (!compress(image, &writer, error))
        return NULL;
    g_autoptr(WebPMux) mux = WebPMuxCreate(&(WebPData){writer.mem, writer.size}, false);
    WebPData file;
    if (mux && write_chunk(mux, "ICCP", tags->colour.icc) && write_chunk(mux, "EXIF", tags->exif) &&
        write_chunk(mux, "XMP ", tags->xmp) && WebPMuxAssemble(mux, &file) == WEBP_MUX_OK)
        return g_bytes_new_with_free_func(file.bytes, file.size, WebPFree, (void *)file.bytes);
    (void)io_fail(error, "libwebp could not add the tags");
    return NULL;
}

/* As a chunk of its own, which the file's size includes. */
static GBytes *add_fingerprint(GBytes *file, uint64_t fingerprint)
{
    GByteArray *bytes = g_bytes_unref_to_array(file);
    uint32_t sizes[] = {GUINT32_TO_LE(bytes->len + TRAILER_BYTES), GUINT32_TO_LE(TRAILER_BYTES)};
    memcpy(bytes->data + 4, &sizes[0], sizeof *sizes);
    g_byte_array_append(bytes, (const uint8_t *)"FSYN", 4);
    g_byte_array_append(bytes, (const uint8_t *)&sizes[1], sizeof *sizes);
    return trailer_add(g_byte_array_free_to_bytes(bytes), fingerprint);
}

const io_format io_webp = {
    .name = "WebP",
    .extensions = {"webp"},
    .recognises = recognises,
    .is_animation = is_animation,
    .decode = decode,
    .encode = encode,
    .channels = IO_SET(3) | IO_SET(4),
    .depths = IO_SET(FSY_U8),
    .tags = IO_TAG_ICC | IO_TAG_EXIF | IO_TAG_XMP,
    .add_fingerprint = add_fingerprint,
    .has_fingerprint = trailer_matches,
};
