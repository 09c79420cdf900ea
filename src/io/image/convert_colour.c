#include "io/image/convert_colour.h"

#include "io/image/colour.h"
#include "io/image/icc.h"
#include "io/image/transfer.h"

/* The samples of black and white, as shares of full scale. */
typedef struct levels {
    float black, white;
} levels;

typedef struct conversion {
    const io_colour *from, *to;
    levels levels_from, levels_to;
    icc_transform *transform; /* NULL if only the range changes */
} conversion;

static levels levels_of(const io_colour *colour, fsy_depth depth)
{
    if (!colour->is_narrow)
        return (levels){0, 1};
    int bits = colour->narrow_bits ? colour->narrow_bits : depth == FSY_U8 ? 8 : 16;
    float step = (float)(1 << (bits - 8)) / (float)((1 << bits) - 1);
    return (levels){IO_NARROW_BLACK * step, IO_NARROW_WHITE * step};
}

static void convert_light(const conversion *self, float *rgb, size_t count)
{
    if (io_colour_passes_white(self->from))
        transfer_to_light(self->from, rgb, count);
    if (io_colour_is_hdr(self->from) && !io_colour_passes_white(self->to) && !self->to->is_linear)
        transfer_tone_map(self->from, rgb, count);
    icc_transform_apply(self->transform, rgb, rgb, count);
    if (io_colour_passes_white(self->to))
        transfer_from_light(self->to, rgb, count);
}

static void convert_row(const conversion *self, const fsy_image *image, int y, float *rgb,
                        fsy_image *converted)
{
    size_t width = (size_t)image->width, channels = (size_t)image->channels;
    size_t colours = channels < 3 ? 1 : 3, first = (size_t)y * width * channels;
    levels from = self->levels_from, to = self->levels_to;
    for (size_t x = 0; x < width; x++)
        for (size_t c = 0; c < 3; c++)
            rgb[3 * x + c] =
                (fsy_image_get(image, first + x * channels + (colours == 1 ? 0 : c)) - from.black) /
                (from.white - from.black);
    if (self->transform)
        convert_light(self, rgb, width);
    for (size_t x = 0, at = first; x < width; x++) {
        for (size_t c = 0; c < colours; c++)
            fsy_image_set(converted, at++, to.black + rgb[3 * x + c] * (to.white - to.black));
        for (size_t c = colours; c < channels; c++, at++)
            fsy_image_set(converted, at, fsy_image_get(image, at));
    }
}

static bool refuse(const io_colour *from, const io_colour *to, GError **error)
{
    g_autofree char *own = io_colour_name(from), *wanted = io_colour_name(to);
    return io_fail(error, "its colours (%s) cannot be converted to %s; save it as sRGB", own,
                   wanted);
}

bool io_convert_colour(const fsy_image *image, const io_colour *from, const io_colour *to,
                       fsy_depth depth, fsy_image *converted, GError **error)
{
    *converted = (fsy_image){0};
    g_autoptr(GBytes) source = io_colour_profile(from), target = io_colour_profile(to);
    if (!source || !target)
        return refuse(from, to, error);
    bool is_same =
        g_bytes_equal(source, target) && from->is_log == to->is_log &&
        (from->transfer == to->transfer || (!io_colour_is_hdr(from) && !io_colour_is_hdr(to)));
    g_autoptr(icc_transform) transform = is_same ? NULL : icc_transform_new(source, target);
    if (!is_same && !transform)
        return refuse(from, to, error);
    if (!io_alloc_image(converted, image->width, image->height, image->channels, depth, error))
        return false;
    conversion self = {from, to, levels_of(from, image->depth), levels_of(to, depth), transform};
    g_autofree float *rgb = g_new(float, 3 * (size_t)image->width);
    for (int y = 0; y < image->height; y++)
        convert_row(&self, image, y, rgb, converted);
    return true;
}

bool io_set_colour(fsy_image *image, const io_colour *from, const io_colour *to, fsy_depth depth,
                   GError **error)
{
    fsy_image converted;
    if (!io_convert_colour(image, from, to, depth, &converted, error))
        return false;
    fsy_image_free(image);
    *image = converted;
    return true;
}
