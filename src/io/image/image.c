#include "io/image/image.h"

#include "io/base/file.h"
#include "io/base/path.h"
#include "io/image/channels.h"
#include "io/image/fit_tags.h"
#include "io/image/formats/npy.h"
#include "io/image/linear_light.h"

#include <string.h>

/* TGA has no signature, so it comes last. */
static const io_format *const formats[] = {
    &io_png, &io_jpeg, &io_exr, &io_tiff, &io_dpx, &io_webp, &io_heic, &io_avif, &io_psd,
    &io_pnm, &io_pgm,  &io_ppm, &io_pfm,  &io_bmp, &io_gif,  &io_npy,  &io_tga,  NULL,
};

static const io_format *format_of_content(const uint8_t *bytes, size_t size)
{
    for (const io_format *const *format = formats; *format; format++) {
        if ((*format)->recognises && (*format)->recognises(bytes, size))
            return *format;
    }
    return NULL;
}

static bool is_image(const uint8_t *bytes, size_t size)
{
    return format_of_content(bytes, size) != NULL;
}

const char *io_extension(const char *path)
{
    const char *dot = strrchr(path, '.');
    return dot && !strpbrk(dot, "/" G_DIR_SEPARATOR_S) ? dot + 1 : NULL;
}

static const io_format *format_of_extension(const char *extension)
{
    for (const io_format *const *format = formats; *format; format++) {
        for (const char *const *known = (*format)->extensions; *known; known++) {
            if (g_ascii_strcasecmp(extension, *known) == 0)
                return *format;
        }
    }
    return NULL;
}

char *io_list_formats(bool written)
{
    GString *list = g_string_new(NULL);
    for (const io_format *const *format = formats; *format; format++) {
        const char *comma = list->len > 0 ? ", " : "";
        if (written && (*format)->encode)
            g_string_append_printf(list, "%s.%s", comma, (*format)->extensions[0]);
        else if (!written && (*format)->decode)
            g_string_append_printf(list, "%s%s", comma, (*format)->name);
    }
    return g_string_free(list, FALSE);
}

bool io_decode_tagged(const io_source *file, fsy_image *image, io_tags *tags, GError **error)
{
    g_auto(io_tags) unwanted = {0};
    tags = tags ? tags : &unwanted;
    *image = (fsy_image){0};
    *tags = (io_tags){0};
    if (file->size == 0)
        return io_fail(error, "the file is empty");
    const io_format *format = format_of_content(file->bytes, file->size);
    if (!format) {
        g_autofree char *known = io_list_formats(false);
        return io_fail(error, "not an image in a known format (%s)", known);
    }
    if (file->layer && !format->has_layers)
        return io_fail(error, "a %s file, which has no layers to name", format->name);
    if (format->decode(file, image, tags, error) && io_review_floats(image, tags, error)) {
        io_tidy_tags(tags);
        return true;
    }
    fsy_image_free(image);
    io_tags_clear(tags);
    return false;
}

bool io_decode_image(const uint8_t *bytes, size_t size, fsy_image *image, GError **error)
{
    return io_decode_tagged(&(io_source){.bytes = bytes, .size = size}, image, NULL, error);
}

bool io_read_tagged(const char *path, fsy_image *image, io_tags *tags, GError **error)
{
    *image = (fsy_image){0};
    if (tags)
        *tags = (io_tags){0};
    const char *layer;
    g_autofree char *name = path_split_layer(path, &layer);
    g_autoptr(GBytes) file = io_read_wanted_file(name, IO_MOST_FILE_BYTES, is_image, error);
    if (!file)
        return false;
    io_source source = {g_bytes_get_data(file, NULL), g_bytes_get_size(file), layer};
    return io_decode_tagged(&source, image, tags, error) || io_prefix_error(error, path);
}

bool io_read_image(const char *path, fsy_image *image, GError **error)
{
    return io_read_tagged(path, image, NULL, error);
}

const io_format *io_named_format(const char *path)
{
    g_autofree char *name = path_split_layer(path, NULL);
    const char *extension = io_extension(name);
    return extension ? format_of_extension(extension) : NULL;
}

bool io_has_image_extension(const char *path)
{
    return io_named_format(path) != NULL;
}

bool io_is_animation(const char *path)
{
    const io_format *format = io_named_format(path);
    if (!format || !format->is_animation || !g_file_test(path, G_FILE_TEST_IS_REGULAR))
        return false;
    g_autoptr(GBytes) file = io_read_wanted_file(path, IO_MOST_FILE_BYTES, is_image, NULL);
    size_t size = 0;
    const uint8_t *bytes = file ? g_bytes_get_data(file, &size) : NULL;
    format = file ? format_of_content(bytes, size) : NULL;
    return format && format->is_animation && format->is_animation(bytes, size);
}

const io_format *io_output_format(const char *path, GError **error)
{
    const char *extension = io_extension(path);
    const io_format *format = extension ? format_of_extension(extension) : &io_png;
    if (format && format->encode)
        return format;
    g_autofree char *known = io_list_formats(true);
    (void)io_fail(error, "%s: cannot write .%s files; use one of %s", path, extension, known);
    return NULL;
}

const char *io_format_loss(const io_format *format, const fsy_image *image)
{
    fsy_image stored = io_stored_shape(format, image);
    int channels = stored.channels;
    if (channels == 0)
        return NULL;
    const char *lost[4] = {NULL};
    int count = 0;
    if (image->channels >= 3 && channels < 3)
        lost[count++] = "colour";
    if (image->channels % 2 == 0 && channels % 2 != 0)
        lost[count++] = "alpha";
    if (stored.depth < image->depth)
        lost[count++] = image->depth == FSY_F32 ? "float values" : "16-bit depth";
    g_autofree char *list = g_strjoinv(" and ", (char **)lost);
    return count > 0 ? g_intern_string(list) : NULL;
}

GBytes *io_encode_tagged(const io_format *format, const fsy_image *image, const io_tags *tags,
                         GError **error)
{
    int channels = io_stored_shape(format, image).channels;
    fsy_depth depth = io_stored_shape(format, image).depth;
    if (channels == 0) {
        (void)io_fail(error, "%s cannot hold %d channels; use .npy", format->name, image->channels);
        return NULL;
    }
    g_auto(io_tags) fitted = io_tags_copy(tags);
    io_fit_tags(&fitted, format, &(fsy_image){image->width, image->height, channels, depth});
    if (channels == image->channels && depth == image->depth)
        return format->encode(image, &fitted, error);
    g_auto(fsy_image) converted = {0};
    if (!io_convert(image, channels, depth, &converted, error))
        return NULL;
    return format->encode(&converted, &fitted, error);
}

GBytes *io_encode_image(const io_format *format, const fsy_image *image, GError **error)
{
    return io_encode_tagged(format, image, NULL, error);
}

bool io_write_tagged(const char *path, const io_format *format, const fsy_image *image,
                     const io_tags *tags, GError **error)
{
    g_autoptr(GBytes) file = io_encode_tagged(format, image, tags, error);
    if (!file)
        return io_prefix_error(error, path);
    return io_write_file(path, g_bytes_get_data(file, NULL), g_bytes_get_size(file), error);
}

bool io_write_image_as(const char *path, const io_format *format, const fsy_image *image,
                       GError **error)
{
    return io_write_tagged(path, format, image, NULL, error);
}

bool io_write_image(const char *path, const fsy_image *image, GError **error)
{
    const io_format *format = io_output_format(path, error);
    return format && io_write_image_as(path, format, image, error);
}
