/* PNG. It is read through libpng's classic interface, which applies no gamma and so keeps guide
 * values. */
#include "io/image/fingerprint.h"
#include "io/image/formats/png_tags.h"
#include "io/image/formats/png_writer.h"

#include <png.h>
#include <string.h>

#define SIGNATURE_BYTES 8

typedef struct source {
    const uint8_t *next;
    size_t left;
    bool has_bad_profile;
} source;

static bool recognises(const uint8_t *bytes, size_t size)
{
    return size >= SIGNATURE_BYTES && png_sig_cmp(bytes, 0, SIGNATURE_BYTES) == 0;
}

/* An APNG gives the number of its frames in the chunk acTL, before the first pixels. */
static bool is_animation(const uint8_t *bytes, size_t size)
{
    for (uint64_t at = SIGNATURE_BYTES; at + PNG_CHUNK_OVERHEAD <= size;
         at += PNG_CHUNK_OVERHEAD + (uint64_t)png_get_uint_32(bytes + at)) {
        const uint8_t *type = bytes + at + 4;
        if (memcmp(type, "IDAT", 4) == 0)
            break;
        if (memcmp(type, "acTL", 4) == 0)
            return png_get_uint_32(type + 4) > 1;
    }
    return false;
}

static void on_error(png_structp png, png_const_charp message)
{
    (void)io_fail((GError **)png_get_error_ptr(png), "bad PNG: %s", message);
    png_longjmp(png, 1);
}

/* Warnings are about chunks that the picture can do without. */
static void on_warning(png_structp png, png_const_charp message)
{
    source *source = png_get_io_ptr(png);
    if (source && g_str_has_prefix(message, "iCCP"))
        source->has_bad_profile = true;
}

static void read_bytes(png_structp png, png_bytep bytes, size_t count)
{
    source *source = png_get_io_ptr(png);
    if (count > source->left)
        png_error(png, IO_CUT_OFF);
    memcpy(bytes, source->next, count);
    source->next += count;
    source->left -= count;
}

static bool read_picture(png_structp png, png_infop info, fsy_image *image, io_tags *tags,
                         GError **error)
{
    if (setjmp(png_jmpbuf(png)))
        return false;
    png_set_user_limits(png, PNG_UINT_31_MAX, PNG_UINT_31_MAX); /* ours has the better message */
    png_tags_ask(png);
    png_read_info(png, info);
    int type = png_get_color_type(png, info);
    bool alpha = (type & PNG_COLOR_MASK_ALPHA) || png_get_valid(png, info, PNG_INFO_tRNS);
    if (!io_alloc_image(image, png_get_image_width(png, info), png_get_image_height(png, info),
                        (type & PNG_COLOR_MASK_COLOR ? 3 : 1) + alpha,
                        png_get_bit_depth(png, info) == 16 ? FSY_U16 : FSY_U8, error))
        return false;
    png_set_expand(png);
    if (G_BYTE_ORDER == G_LITTLE_ENDIAN)
        png_set_swap(png);
    int passes = png_set_interlace_handling(png);
    png_read_update_info(png, info);
    if (png_get_rowbytes(png, info) != io_row_bytes(image))
        png_error(png, "the header and the rows disagree");
    for (int row = 0; row < passes * image->height; row++)
        png_read_row(png, io_row(image, row % image->height), NULL);
    png_read_end(png, info);
    return png_tags_read(png, info, image, tags, error);
}

static bool decode(const io_source *file, fsy_image *image, io_tags *tags, GError **error)
{
    if (is_animation(file->bytes, file->size))
        return io_fail(error, "an animated PNG, where one picture is needed; `fragsynth video "
                              "-extract` saves its frames");
    source source = {file->bytes, file->size};
    png_structp png = png_create_read_struct(PNG_LIBPNG_VER_STRING, error, on_error, on_warning);
    png_infop info = png_create_info_struct(png);
    png_set_read_fn(png, &source, read_bytes);
    bool ok = info ? read_picture(png, info, image, tags, error) : io_fail(error, "out of memory");
    png_destroy_read_struct(&png, &info, NULL);
    if (source.has_bad_profile && !tags->colour.icc)
        io_tags_add_note(tags, "its colour profile is faulty, and is passed over");
    return ok;
}

static GBytes *encode(const fsy_image *image, const io_tags *tags, GError **error)
{
    GBytes *plain = png_writer_encode(image, error);
    return plain ? png_tags_add(plain, tags) : NULL;
}

const io_format io_png = {
    .name = "PNG",
    .extensions = {"png"},
    .recognises = recognises,
    .is_animation = is_animation,
    .decode = decode,
    .encode = encode,
    .channels = IO_SET(1) | IO_SET(2) | IO_SET(3) | IO_SET(4),
    .depths = IO_SET(FSY_U8) | IO_SET(FSY_U16),
    .tags = IO_TAG_ICC | IO_TAG_CICP | IO_TAG_CHROMATICITIES | IO_TAG_GAMMA | IO_TAG_HDR_LEVELS |
            IO_TAG_EXIF | IO_TAG_XMP | IO_TAG_IPTC | IO_TAG_TEXT | IO_TAG_RESOLUTION |
            IO_TAG_PIXEL_ASPECT,
    .add_fingerprint = fingerprint_png,
    .has_fingerprint = file_has_fingerprint,
};
