#include "cli/clip/input/key_conversion.h"

#include "io/image/colour.h"
#include "io/image/fit_colour.h"

io_tags key_colour(const clip_inputs *clip, const io_tags *key)
{
    io_tags tags = {0};
    io_colour_assign(&tags.colour, &key->colour);
    io_colour_inherit(&tags.colour, &clip->frame_tags.colour);
    tags.colour.is_srgb |= !io_colour_is_stated(&tags.colour);
    return tags;
}

static bool replace(fsy_image *image, const io_colour *own, io_light *light,
                    const io_colour *wanted, GError **error)
{
    fsy_image converted;
    if (!io_match_colour(image, own, light, wanted, &converted, error))
        return false;
    fsy_image_free(image);
    *image = converted;
    return true;
}

bool key_convert(const clip_inputs *clip, int frame, const io_tags *tags, fsy_image *image,
                 io_light *light, GError **error)
{
    if (!clip->converted_keys ||
        !g_hash_table_contains(clip->converted_keys, GINT_TO_POINTER(frame)))
        return true;
    g_auto(io_tags) own = key_colour(clip, tags);
    return replace(image, &own.colour, light, &clip->key_tags.colour, error);
}

bool picture_convert(const clip_inputs *clip, input_id id, const io_tags *tags, fsy_image *image,
                     io_light *light, GError **error)
{
    g_auto(io_tags)
        own = key_colour(clip, tags),
        first = key_colour(clip, id == INPUT_STYLED ? &clip->styled_tags : &clip->frame_tags);
    return !io_needs_converting(&own.colour, *light, &first.colour) ||
           replace(image, &own.colour, light, &first.colour, error);
}
