#include "io/image/linear_light.h"

#include "io/image/channels.h"
#include "io/image/colour.h"

#define UNSEEN (0.5f / 255) /* as rounding leaves past black and white */

static bool has_alpha(const fsy_image *image)
{
    return image->channels == 2 || image->channels == 4;
}

static fsy_light bits_of(bool is_linear, bool is_premultiplied)
{
    return (is_linear ? FSY_LIGHT_LINEAR : 0) | (is_premultiplied ? FSY_LIGHT_PREMULTIPLIED : 0);
}

bool io_has_display_curve(const io_colour *colour)
{
    return !colour->is_linear && colour->gamma != 1 && colour->transfer != IO_TRANSFER_LINEAR &&
           !io_colour_is_hdr(colour) && io_profile_curve(colour) != IO_CURVE_STRAIGHT;
}

static io_light light_of_floats(const fsy_image *image, const io_tags *tags, io_float_choice choice)
{
    bool is_linear = choice.floats ? choice.floats == IO_FLOATS_LINEAR : tags->colour.is_linear;
    bool is_premultiplied =
        choice.alpha ? choice.alpha == IO_ALPHA_PREMULTIPLIED : tags->is_premultiplied;
    bool is_picture = !has_alpha(image) || is_linear || choice.alpha || tags->is_premultiplied ||
                      tags->colour.is_linear || tags->colour.icc;
    bool is_displayed =
        !choice.floats && !is_linear && io_profile_curve(&tags->colour) == IO_CURVE_BENT;
    return (io_light){bits_of(is_linear, is_premultiplied && has_alpha(image)), is_picture,
                      is_displayed};
}

bool io_interpret_light(fsy_image *image, const io_tags *tags, io_float_choice choice,
                        io_light *light, GError **error)
{
    static const io_tags none;
    tags = tags ? tags : &none;
    *light = (io_light){0};
    if (image->channels > 4)
        return true;
    if (image->depth == FSY_F32) {
        *light = light_of_floats(image, tags, choice);
        return choice.alpha != IO_ALPHA_NONE ||
               io_set_channels(image, image->channels - has_alpha(image), error);
    }
    *light = (io_light){.is_picture = true,
                        .is_displayed = io_has_display_curve(&tags->colour),
                        .was_premultiplied = tags->is_premultiplied && has_alpha(image)};
    return io_set_light(image, bits_of(false, light->was_premultiplied), 0, image->depth, error);
}

io_light io_light_for_both(io_light a, io_light b)
{
    fsy_light bits = a.bits | b.bits;
    return (io_light){bits, a.is_picture || b.is_picture,
                      (a.is_displayed || b.is_displayed) && !(bits & FSY_LIGHT_LINEAR),
                      a.was_premultiplied || b.was_premultiplied};
}

bool io_convert_light(const fsy_image *image, fsy_light from, fsy_light to, fsy_depth depth,
                      fsy_image *converted, GError **error)
{
    *converted = (fsy_image){.depth = depth};
    fsy_light changes = (from ^ to) & bits_of(true, has_alpha(image));
    return !changes || io_check(fsy_convert_light(image, from, to, converted), error);
}

bool io_set_light(fsy_image *image, fsy_light from, fsy_light to, fsy_depth depth, GError **error)
{
    fsy_image converted;
    if (!io_convert_light(image, from, to, depth, &converted, error))
        return false;
    if (converted.pixels) {
        fsy_image_free(image);
        *image = converted;
    }
    return true;
}

typedef struct float_survey {
    bool is_out_of_range, has_glow, has_cover;
} float_survey;

static float_survey survey(const fsy_image *image, bool is_premultiplied)
{
    float_survey found = {0};
    int colours = image->channels - has_alpha(image);
    const float *pixel = image->pixels, *end = pixel + io_sample_count(image);
    for (; pixel < end; pixel += image->channels) {
        float alpha = colours < image->channels ? pixel[colours] : 1;
        float white = is_premultiplied ? alpha : 1;
        found.has_cover |= alpha > 0;
        for (int c = 0; c < colours; c++) {
            found.is_out_of_range |= alpha > 0 && (pixel[c] < -UNSEEN || pixel[c] > white + UNSEEN);
            found.has_glow |= is_premultiplied && alpha <= 0 && pixel[c] > UNSEEN;
        }
    }
    return found;
}

/* The light beyond what each pixel's alpha covers, as a display shows it. */
static bool find_glow(const fsy_image *image, fsy_light bits, fsy_image *glow, GError **error)
{
    size_t colours = (size_t)image->channels - 1;
    if (!io_alloc_image(glow, image->width, image->height, (int)colours, FSY_F32, error))
        return false;
    const float *pixel = image->pixels;
    float *beyond = glow->pixels;
    for (size_t at = 0; at < io_sample_count(glow); pixel += colours + 1)
        for (size_t c = 0; c < colours; c++)
            beyond[at++] = CLAMP(pixel[c] - MAX(pixel[colours], 0), 0, 1);
    return io_set_light(glow, bits & FSY_LIGHT_LINEAR, 0, FSY_F32, error);
}

/* Straight colour cannot be brighter than its alpha, so the alpha rises until the glow shows. */
static void show_glow(fsy_image *image, const fsy_image *glow)
{
    size_t colours = (size_t)glow->channels;
    const float *beyond = glow->pixels;
    for (size_t at = 0; at < io_sample_count(image); at += colours + 1, beyond += colours) {
        float alpha = fsy_image_get(image, at + colours), raised = 0;
        for (size_t c = 0; c < colours; c++)
            raised = MAX(raised, beyond[c]);
        if (raised <= alpha + UNSEEN)
            continue;
        for (size_t c = 0; c < colours; c++)
            fsy_image_set(image, at + c,
                          MAX(alpha * fsy_image_get(image, at + c), beyond[c]) / raised);
        fsy_image_set(image, at + colours, raised);
    }
}

static const char *loss_in_whole_numbers(const fsy_image *image, fsy_light bits)
{
    if (image->depth != FSY_F32)
        return NULL;
    float_survey found = survey(image, bits & FSY_LIGHT_PREMULTIPLIED);
    if (found.is_out_of_range)
        return "values above 1 or below 0 are clipped; write .exr or .pfm to keep them";
    return found.has_glow ? "light in pixels without alpha needs alpha to show in this format; "
                            "write .exr to keep it as it is"
                          : NULL;
}

static fsy_light bits_in_floats(io_light light, const io_format *format, io_float_choice choice)
{
    bool turns_linear = choice.floats ? choice.floats == IO_FLOATS_LINEAR : format->holds_light;
    bool is_premultiplied = choice.alpha
                                ? choice.alpha == IO_ALPHA_PREMULTIPLIED
                                : format->holds_light || light.bits & FSY_LIGHT_PREMULTIPLIED;
    return bits_of(light.bits & FSY_LIGHT_LINEAR || (light.is_displayed && turns_linear),
                   is_premultiplied);
}

fsy_light io_written_light(const fsy_image *shape, io_light light, const io_format *format,
                           io_float_choice choice)
{
    fsy_image stored = io_stored_shape(format, shape);
    if (stored.depth != FSY_F32 || !light.is_picture)
        return 0;
    return bits_in_floats(light, format, choice) & bits_of(true, has_alpha(&stored));
}

bool io_fit_light(fsy_image *image, io_light light, const io_format *format, io_float_choice choice,
                  io_tags *tags, const char **loss, GError **error)
{
    fsy_image stored = io_stored_shape(format, image);
    *loss = NULL;
    if (stored.channels == 0 || image->channels > 4)
        return true;
    if (light.is_picture && has_alpha(image) && !has_alpha(&stored)) {
        /* Premultiplied colour alone is the picture over black, with its glows. */
        if (!(light.bits & FSY_LIGHT_PREMULTIPLIED))
            io_put_over_black(image, 0);
        if (!io_set_channels(image, image->channels - 1, error))
            return false;
    }
    fsy_light bits = light.bits;
    if (stored.depth != FSY_F32) {
        *loss = loss_in_whole_numbers(image, bits);
        /* The formats that hold floats too can say which alpha they have. */
        bits = bits_of(false, light.was_premultiplied && format->depths & IO_SET(FSY_F32));
    } else if (light.is_picture) {
        bits = bits_in_floats(light, format, choice);
    }
    if (!has_alpha(&stored))
        bits &= FSY_LIGHT_LINEAR;
    if (!light.is_picture)
        return true;
    tags->is_premultiplied = bits & FSY_LIGHT_PREMULTIPLIED;
    bool is_linear = bits & FSY_LIGHT_LINEAR;
    /* Whole numbers that came in linear are left so. */
    if (is_linear != tags->colour.is_linear && (image->depth == FSY_F32 || light.is_displayed))
        io_colour_set_linear(&tags->colour, is_linear);
    g_auto(fsy_image) glow = {0};
    bool hides_glow = light.bits & FSY_LIGHT_PREMULTIPLIED && has_alpha(image) &&
                      image->depth == FSY_F32 && stored.depth != FSY_F32 && !bits;
    if ((hides_glow && !light.has_fixed_alpha && !find_glow(image, light.bits, &glow, error)) ||
        !io_set_light(image, light.bits, bits, stored.depth, error))
        return false;
    if (glow.pixels)
        show_glow(image, &glow);
    return true;
}

static bool starts_clear(const fsy_image *image)
{
    return has_alpha(image) && fsy_image_get(image, (size_t)image->channels - 1) == 0;
}

bool io_review_floats(fsy_image *image, io_tags *tags, GError **error)
{
    size_t count = 0;
    if (image->depth != FSY_F32 || !io_check(fsy_repair_image(image, &count), error))
        return image->depth != FSY_F32;
    if (count > 0)
        io_tags_add_note(tags, "%" G_GSIZE_FORMAT " %s NaN or infinite, and replaced", count,
                         count == 1 ? "pixel is" : "pixels are");
    float_survey found =
        tags->is_premultiplied && starts_clear(image) ? survey(image, true) : (float_survey){0};
    if (found.has_glow && !found.has_cover)
        io_tags_add_note(tags, "its alpha is 0 everywhere; if that is unused, give -alpha none");
    return true;
}
