#include "io/image/fit_colour.h"

#include "io/image/colour.h"
#include "io/image/convert_colour.h"

static const io_colour srgb = {.is_srgb = true}, linear_srgb = {.is_linear = true};

static bool is_linear(io_light light)
{
    return light.bits & FSY_LIGHT_LINEAR;
}

/* Not so for data, for floats that the user calls other than their file does, or for a curve that
 * we do not know. */
static bool is_convertible(const io_colour *colour, io_light light)
{
    g_autoptr(GBytes) profile = light.is_picture && colour->is_linear == is_linear(light)
                                    ? io_colour_profile(colour)
                                    : NULL;
    return profile != NULL;
}

bool io_needs_converting(const io_colour *colour, io_light light, const io_colour *wanted)
{
    /* Many programs write EXR files without their primaries. */
    bool lacks_primaries = colour->is_linear && !colour->icc && !colour->primaries &&
                           colour->chromaticities.white[1] == 0;
    if (!io_colour_is_stated(colour) || (lacks_primaries && wanted->is_linear) ||
        io_colours_agree(colour, wanted))
        return false;
    g_autoptr(GBytes) profile = io_colour_profile(wanted);
    return profile && is_convertible(colour, light);
}

/* Between two kinds of linear light, premultiplied alpha and its glows stay as they are. */
static bool convert(const fsy_image *image, const io_colour *from, io_light *light,
                    const io_colour *to, fsy_depth depth, fsy_image *converted, GError **error)
{
    fsy_light bits =
        from->is_linear && to->is_linear ? light->bits : light->bits & FSY_LIGHT_LINEAR;
    g_auto(fsy_image) straight = {0};
    if (!io_convert_light(image, light->bits, bits, FSY_F32, &straight, error) ||
        !io_convert_colour(straight.pixels ? &straight : image, from, to, depth, converted, error))
        return false;
    light->bits = (bits & FSY_LIGHT_PREMULTIPLIED) | (to->is_linear ? FSY_LIGHT_LINEAR : 0);
    light->is_displayed = io_has_display_curve(to);
    return true;
}

bool io_match_colour(const fsy_image *image, const io_colour *colour, io_light *light,
                     const io_colour *wanted, fsy_image *matched, GError **error)
{
    /* 8 bits would band on a curve that reaches above white. */
    fsy_depth depth = wanted->is_linear                                          ? FSY_F32
                      : io_colour_passes_white(wanted) || image->depth != FSY_U8 ? FSY_U16
                                                                                 : FSY_U8;
    return convert(image, colour, light, wanted, depth, matched, error);
}

static bool turns_linear(io_light light, io_colour_target target, const fsy_image *stored)
{
    return stored->depth == FSY_F32 && !is_linear(light) &&
           (target.floats.floats ? target.floats.floats == IO_FLOATS_LINEAR
                                 : target.format->holds_light);
}

static bool holds_range(const io_colour *colour, io_colour_target target)
{
    /* Few programs obey a PNG's label, so one gets it only from another. */
    bool suits_png = target.is_for_painting || colour->narrow_bits == 0;
    return (target.format->tags & IO_TAG_DPX_HEADER) ||
           ((target.format->tags & IO_TAG_CICP) && suits_png);
}

/* With the curve that the file will have, and leaving its range aside. */
static bool holds_colour(const io_colour *colour, const io_format *format, const fsy_image *stored)
{
    g_auto(io_tags) written = {0};
    io_colour_assign(&written.colour, colour);
    written.colour.is_narrow = false;
    if (colour->is_linear)
        io_colour_set_linear(&written.colour, false);
    if (colour->is_log && (format->tags & IO_TAG_LOG))
        return true;
    return io_colours_agree(&written.colour, &srgb) ||
           io_colour_fit(&written.colour, format->tags, stored);
}

static char *say_converted(const io_colour *from, const io_format *format)
{
    g_autofree char *name = io_colour_name(from);
    return g_strdup_printf("%s cannot hold its colours (%s), so they are %s sRGB; .png, .tif and "
                           ".exr keep them",
                           format->name, name,
                           io_colour_is_hdr(from) ? "tone-mapped to" : "converted to");
}

bool io_fit_colour(fsy_image *image, io_light *light, io_colour_target target, io_tags *tags,
                   char **note, GError **error)
{
    const io_format *format = target.format;
    const io_colour *from = &tags->colour;
    fsy_image stored = io_stored_shape(format, image);
    bool stays_floats = stored.depth == FSY_F32 &&
                        ((image->depth == FSY_F32 && is_linear(*light)) || target.floats.floats);
    *note = NULL;
    if (!io_colour_is_stated(from) || format->channels == IO_ANY_CHANNELS || image->channels > 4)
        return true;
    g_auto(io_tags) wanted = {0};
    io_colour *to = &wanted.colour;
    io_colour_assign(to, from);
    to->is_narrow = false;
    fsy_depth depth = MAX(image->depth, stored.depth);
    bool is_reduced = false;
    if (turns_linear(*light, target, &stored)) {
        io_colour_set_linear(to, true);
        if (io_colours_agree(from, to)) /* sRGB's curve serves, as it does in the engine */
            return true;
    } else if (!stays_floats && !holds_colour(from, format, &stored)) {
        io_colour_assign(to, from->is_linear ? &linear_srgb : &srgb);
        is_reduced = true;
    } else if (!from->is_narrow || holds_range(from, target)) {
        return true;
    } else if (!io_colour_is_stated(to)) {
        io_colour_assign(to, &srgb); /* so that it is not taken for the footage's range again */
    }
    fsy_image converted;
    if (!is_convertible(from, *light))
        return true;
    if (!convert(image, from, light, to, depth, &converted, error))
        return false;
    fsy_image_free(image);
    *image = converted;
    if (is_reduced) {
        *note = say_converted(from, format);
        tags->dpx_transfer = tags->dpx_colorimetry = 0;
    }
    io_colour_assign(&tags->colour, to);
    return true;
}
