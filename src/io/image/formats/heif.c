/* HEIC and AVIF photos, which share the container HEIF, through libheif. They are only read. */
#include "io/image/exif_tags.h"
#include "io/image/format.h"

#include <libheif/heif.h>
#include <string.h>

#define BRAND_OFFSET 8
#define BRAND_BYTES 4
#define EXIF_OFFSET_BYTES 4
#define CICP_UNSPECIFIED 2
#define XMP_TYPE "application/rdf+xml"

typedef struct heif_context heif_context;
typedef struct heif_image_handle heif_image_handle;
typedef struct heif_image heif_image;
typedef struct heif_color_profile_nclx heif_nclx;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(heif_context, heif_context_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(heif_image_handle, heif_image_handle_release)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(heif_image, heif_image_release)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(heif_nclx, heif_nclx_color_profile_free)

/* The major brand tells these files from MP4 movies, which start alike. */
static bool has_brand(const uint8_t *bytes, size_t size, const char *brands)
{
    if (size < BRAND_OFFSET + BRAND_BYTES || memcmp(bytes + 4, "ftyp", 4) != 0)
        return false;
    for (size_t at = 0; at < strlen(brands); at += BRAND_BYTES + 1)
        if (memcmp(bytes + BRAND_OFFSET, brands + at, BRAND_BYTES) == 0)
            return true;
    return false;
}

static bool is_animation(const uint8_t *bytes, size_t size)
{
    return has_brand(bytes, size, "avis hevc hevx msf1");
}

static bool is_avif(const uint8_t *bytes, size_t size)
{
    return has_brand(bytes, size, "avif avis");
}

static bool is_heic(const uint8_t *bytes, size_t size)
{
    return has_brand(bytes, size, "heic heix heim heis mif1 mif2 hevc hevx msf1");
}

static bool check(struct heif_error result, GError **error)
{
    return result.code == heif_error_Ok ||
           io_fail(error, "libheif cannot read it: %s",
                   result.subcode == heif_suberror_End_of_data ? IO_CUT_OFF : result.message);
}

static void read_colour(const heif_image_handle *handle, io_colour *colour)
{
    size_t size = heif_image_handle_get_raw_color_profile_size(handle);
    g_autofree void *profile = g_malloc(size);
    if (profile && heif_image_handle_get_raw_color_profile(handle, profile).code == heif_error_Ok)
        colour->icc = g_bytes_new(profile, size);
    g_autoptr(heif_nclx) nclx = NULL;
    if (heif_image_handle_get_nclx_color_profile(handle, &nclx).code != heif_error_Ok)
        return;
    int primaries = (int)nclx->color_primaries, transfer = (int)nclx->transfer_characteristics;
    /* Here a profile counts before the code points, but it cannot describe HDR. */
    if (colour->icc && !io_colour_is_hdr(&(io_colour){.transfer = transfer}))
        return;
    colour->primaries = primaries == CICP_UNSPECIFIED ? 0 : primaries;
    colour->transfer = transfer == CICP_UNSPECIFIED ? 0 : transfer;
}

static void read_hdr_levels(const heif_image *picture, io_hdr_levels *hdr)
{
    if (heif_image_has_content_light_level(picture)) {
        struct heif_content_light_level levels;
        heif_image_get_content_light_level(picture, &levels);
        hdr->max_cll_nits = levels.max_content_light_level;
        hdr->max_fall_nits = levels.max_pic_average_light_level;
    }
    if (!heif_image_has_mastering_display_colour_volume(picture))
        return;
    struct heif_mastering_display_colour_volume stored;
    struct heif_decoded_mastering_display_colour_volume display;
    heif_image_get_mastering_display_colour_volume(picture, &stored);
    if (heif_mastering_display_colour_volume_decode(&stored, &display).code != heif_error_Ok)
        return;
    const float *x = display.display_primaries_x, *y = display.display_primaries_y;
    hdr->display = (io_chromaticities){.green = {x[0], y[0]},
                                       .blue = {x[1], y[1]},
                                       .red = {x[2], y[2]},
                                       .white = {display.white_point_x, display.white_point_y}};
    hdr->display_min_nits = display.min_display_mastering_luminance;
    hdr->display_max_nits = display.max_display_mastering_luminance;
}

/* EXIF's orientation is not obeyed: it only repeats the turn that libheif has made. */
static void read_block(const heif_image_handle *handle, heif_item_id id, io_tags *tags)
{
    size_t size = heif_image_handle_get_metadata_size(handle, id);
    g_autofree uint8_t *block = g_try_malloc(size);
    if (!block || heif_image_handle_get_metadata(handle, id, block).code != heif_error_Ok)
        return;
    if (g_strcmp0(heif_image_handle_get_metadata_content_type(handle, id), XMP_TYPE) == 0 &&
        !tags->xmp)
        tags->xmp = g_bytes_new(block, size);
    if (g_strcmp0(heif_image_handle_get_metadata_type(handle, id), "Exif") != 0 || tags->exif ||
        size < EXIF_OFFSET_BYTES)
        return;
    size_t start =
        (size_t)EXIF_OFFSET_BYTES + io_read_number(block, EXIF_OFFSET_BYTES, G_BIG_ENDIAN);
    if (start < size)
        tags->exif = exif_without_prefix(block + start, size - start);
}

static void read_tags(const heif_image_handle *handle, const heif_image *picture, io_tags *tags)
{
    read_colour(handle, &tags->colour);
    read_hdr_levels(picture, &tags->colour.hdr);
    int count = heif_image_handle_get_number_of_metadata_blocks(handle, NULL);
    g_autofree heif_item_id *ids = g_new(heif_item_id, (size_t)count);
    count = heif_image_handle_get_list_of_metadata_block_IDs(handle, NULL, ids, count);
    for (int i = 0; i < count; i++)
        read_block(handle, ids[i], tags);
    uint32_t across, down;
    heif_image_get_pixel_aspect_ratio(picture, &across, &down);
    if (across != down && down > 0)
        tags->pixel_aspect = (double)across / down;
    int bits = heif_image_get_bits_per_pixel_range(picture, heif_channel_R);
    tags->bits = bits == 10 || bits == 12 ? bits : 0;
    tags->is_premultiplied = heif_image_handle_is_premultiplied_alpha(handle) &&
                             heif_image_has_channel(picture, heif_channel_Alpha);
}

/* Alpha is a picture of its own in the file, so each plane has its own depth. */
static bool copy_plane(const heif_image *picture, enum heif_channel plane, fsy_image *image,
                       size_t channel, GError **error)
{
    int stride, bits = heif_image_get_bits_per_pixel_range(picture, plane);
    const uint8_t *rows = heif_image_get_plane_readonly(picture, plane, &stride);
    if (!rows || bits < 1 || bits > 16 || heif_image_get_width(picture, plane) != image->width ||
        heif_image_get_height(picture, plane) != image->height)
        return io_fail(error, "its colour and its alpha differ in size; save it as PNG");
    uint32_t top = (1u << bits) - 1, full = image->depth == FSY_U8 ? UINT8_MAX : UINT16_MAX;
    for (int y = 0; y < image->height; y++) {
        const uint8_t *from = rows + (size_t)y * (size_t)stride;
        uint8_t *to = io_row(image, y);
        for (size_t x = 0, at = channel; x < (size_t)image->width;
             x++, at += (size_t)image->channels) {
            uint32_t value = bits > 8 ? ((const uint16_t *)(const void *)from)[x] : from[x];
            value = top == full ? value : (MIN(value, top) * full + top / 2) / top;
            if (image->depth == FSY_U8)
                to[at] = (uint8_t)value;
            else
                ((uint16_t *)(void *)to)[at] = (uint16_t)value;
        }
    }
    return true;
}

static bool copy_planes(const heif_image *picture, fsy_image *image, GError **error)
{
    static const enum heif_channel planes[] = {heif_channel_R, heif_channel_G, heif_channel_B,
                                               heif_channel_Alpha};
    size_t channels = heif_image_has_channel(picture, heif_channel_Alpha) ? 4 : 3;
    bool is_deep = heif_image_get_bits_per_pixel_range(picture, heif_channel_R) > 8;
    bool ok = io_alloc_image(image, heif_image_get_width(picture, heif_channel_R),
                             heif_image_get_height(picture, heif_channel_R), (int)channels,
                             is_deep ? FSY_U16 : FSY_U8, error);
    for (size_t i = 0; ok && i < channels; i++)
        ok = copy_plane(picture, planes[i], image, i, error);
    return ok;
}

/* Some systems keep the decoders in plug-ins, which this loads. */
static void *start_library(G_GNUC_UNUSED void *unused)
{
    heif_init(NULL);
    return NULL;
}

static bool decode(const io_source *file, fsy_image *image, io_tags *tags, GError **error)
{
    static GOnce started = G_ONCE_INIT;
    g_once(&started, start_library, NULL);
    if (is_animation(file->bytes, file->size))
        return io_fail(error, "an animation, where one picture is needed; `fragsynth video "
                              "-extract` saves its frames");
    g_autoptr(heif_context) context = heif_context_alloc();
    g_autoptr(heif_image_handle) handle = NULL;
    g_autoptr(heif_image) picture = NULL;
    if (!check(heif_context_read_from_memory_without_copy(context, file->bytes, file->size, NULL),
               error) ||
        !check(heif_context_get_primary_image_handle(context, &handle), error) ||
        !io_check_size(heif_image_handle_get_width(handle), heif_image_handle_get_height(handle),
                       error) ||
        !check(heif_decode_image(handle, &picture, heif_colorspace_RGB, heif_chroma_444, NULL),
               error) ||
        !copy_planes(picture, image, error))
        return false;
    read_tags(handle, picture, tags);
    if (heif_context_get_number_of_top_level_images(context) > 1)
        io_tags_add_note(tags, "only the main one of its pictures is read");
    return true;
}

const io_format io_heic = {
    .name = "HEIC",
    .extensions = {"heic", "heif", "hif"},
    .recognises = is_heic,
    .is_animation = is_animation,
    .decode = decode,
};

const io_format io_avif = {
    .name = "AVIF",
    .extensions = {"avif"},
    .recognises = is_avif,
    .is_animation = is_animation,
    .decode = decode,
};
