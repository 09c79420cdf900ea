/* JPEG through libjpeg-turbo, turned upright as its EXIF data says. */
#include "io/image/format.h"
#include "io/image/formats/jpeg_tags.h"
#include "io/image/trailer.h"

#include <setjmp.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <jpeglib.h>

#include <jerror.h>

#define QUALITY 95

typedef struct trap {
    struct jpeg_error_mgr manager;
    jmp_buf jump;
    GError **error;
} trap;

static bool recognises(const uint8_t *bytes, size_t size)
{
    return size >= 3 && memcmp(bytes, "\xff\xd8\xff", 3) == 0;
}

static void on_error(j_common_ptr jpeg)
{
    trap *trap = (struct trap *)jpeg->err;
    char message[JMSG_LENGTH_MAX];
    jpeg->err->format_message(jpeg, message);
    (void)io_fail(trap->error, "bad JPEG: %s",
                  jpeg->err->msg_code == JWRN_JPEG_EOF ? IO_CUT_OFF : message);
    longjmp(trap->jump, 1);
}

/* libjpeg only warns where pixels are missing, and fills them with grey. */
static void on_message(j_common_ptr jpeg, int level)
{
    int code = jpeg->err->msg_code;
    if (level < 0 && (code == JWRN_JPEG_EOF || code == JWRN_HIT_MARKER ||
                      code == JWRN_HUFF_BAD_CODE || code == JWRN_MUST_RESYNC))
        on_error(jpeg);
}

static struct jpeg_error_mgr *set_trap(trap *trap, GError **error)
{
    jpeg_std_error(&trap->manager);
    trap->manager.error_exit = on_error;
    trap->manager.emit_message = on_message;
    trap->error = error;
    return &trap->manager;
}

/* Android's, Apple's and ISO 21496's mark of the picture that follows the main one. */
static bool has_gain_map(const uint8_t *bytes, size_t size)
{
    static const char *const marks[] = {"ns.adobe.com/hdr-gain-map/", "ns.apple.com/HDRGainMap/",
                                        "n:iso:std:iso:ts:21496"};
    for (const uint8_t *end = bytes + size; (bytes = memchr(bytes, 'n', (size_t)(end - bytes)));
         bytes++)
        for (size_t i = 0; i < G_N_ELEMENTS(marks); i++)
            if (strncmp((const char *)bytes, marks[i],
                        MIN(strlen(marks[i]), (size_t)(end - bytes))) == 0 &&
                strlen(marks[i]) <= (size_t)(end - bytes))
                return true;
    return false;
}

static bool read_picture(j_decompress_ptr jpeg, const io_source *file, fsy_image *image,
                         io_tags *tags)
{
    trap *trap = (struct trap *)jpeg->err;
    if (setjmp(trap->jump))
        return false;
    jpeg_create_decompress(jpeg);
    jpeg_mem_src(jpeg, file->bytes, file->size);
    jpeg_tags_ask(jpeg);
    jpeg_read_header(jpeg, TRUE);
    if (!io_alloc_image(image, jpeg->image_width, jpeg->image_height, jpeg->num_components, FSY_U8,
                        trap->error))
        return false;
    jpeg_start_decompress(jpeg);
    for (int y = 0; y < image->height; y++)
        jpeg_read_scanlines(jpeg, &(JSAMPROW){io_row(image, y)}, 1);
    if (has_gain_map(file->bytes, file->size))
        io_tags_add_note(
            tags, "its HDR gain map would not fit a result, so only its SDR picture is used");
    return jpeg_tags_read(jpeg, image, tags, trap->error);
}

static bool decode(const io_source *file, fsy_image *image, io_tags *tags, GError **error)
{
    trap trap;
    struct jpeg_decompress_struct jpeg = {.err = set_trap(&trap, error)};
    bool ok = read_picture(&jpeg, file, image, tags);
    jpeg_destroy_decompress(&jpeg);
    return ok;
}

static bool write_picture(j_compress_ptr jpeg, const fsy_image *image, const io_tags *tags,
                          uint8_t **bytes, unsigned long *size)
{
    if (setjmp(((trap *)jpeg->err)->jump))
        return false;
    jpeg_create_compress(jpeg);
    jpeg_mem_dest(jpeg, bytes, size);
    jpeg->image_width = (JDIMENSION)image->width;
    jpeg->image_height = (JDIMENSION)image->height;
    jpeg->input_components = image->channels;
    jpeg->in_color_space = image->channels == 1 ? JCS_GRAYSCALE : JCS_RGB;
    jpeg_set_defaults(jpeg);
    jpeg_set_quality(jpeg, QUALITY, TRUE);
    /* Colour at full size: brush strokes are a pixel or two wide. */
    jpeg->comp_info[0].h_samp_factor = jpeg->comp_info[0].v_samp_factor = 1;
    jpeg_tags_start_compress(jpeg, tags);
    for (int y = 0; y < image->height; y++)
        jpeg_write_scanlines(jpeg, &(JSAMPROW){io_row(image, y)}, 1);
    jpeg_finish_compress(jpeg);
    return true;
}

static GBytes *encode(const fsy_image *image, const io_tags *tags, GError **error)
{
    trap trap;
    struct jpeg_compress_struct jpeg = {.err = set_trap(&trap, error)};
    uint8_t *bytes = NULL;
    unsigned long size = 0;
    bool ok = write_picture(&jpeg, image, tags, &bytes, &size);
    if (!ok && jpeg.dest)
        jpeg.dest->term_destination(&jpeg); /* `bytes` may be stale until then */
    jpeg_destroy_compress(&jpeg);
    if (ok)
        return g_bytes_new_with_free_func(bytes, size, free, bytes);
    free(bytes);
    return NULL;
}

const io_format io_jpeg = {
    .name = "JPEG",
    .extensions = {"jpg", "jpeg", "jpe", "jfif"},
    .recognises = recognises,
    .decode = decode,
    .encode = encode,
    .channels = IO_SET(1) | IO_SET(3),
    .depths = IO_SET(FSY_U8),
    .tags = IO_TAG_ICC | IO_TAG_EXIF | IO_TAG_XMP | IO_TAG_IPTC | IO_TAG_TEXT | IO_TAG_RESOLUTION |
            IO_TAG_PIXEL_ASPECT,
    .most_tag_bytes = JPEG_MOST_TAG_BYTES,
    .add_fingerprint = trailer_add_to_jpeg,
    .has_fingerprint = trailer_matches,
};
