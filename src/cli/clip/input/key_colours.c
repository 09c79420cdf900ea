#include "cli/clip/input/key_colours.h"

#include "cli/clip/input/key_conversion.h"
#include "cli/common/phrases.h"
#include "cli/common/tag_notes.h"
#include "io/image/colour.h"
#include "io/image/fit_colour.h"

#include <math.h>

#define SAME_SAMPLE (1.5f / 255)
#define LEAST_SHARE_UNPAINTED 0.25

/* Of the pixels, those that have the frame's colour. */
static double share_unpainted(const fsy_image *key, const fsy_image *frame)
{
    if (key->width != frame->width || key->height != frame->height)
        return 0;
    size_t count = (size_t)key->width * (size_t)key->height, same = 0;
    size_t own = (size_t)key->channels, others = (size_t)frame->channels;
    for (size_t i = 0; i < count; i++) {
        bool is_same = true;
        for (size_t c = 0; c < (MIN(own, others) < 3 ? 1 : 3); c++)
            is_same &= fabsf(fsy_image_get(key, i * own + c) -
                             fsy_image_get(frame, i * others + c)) <= SAME_SAMPLE;
        same += is_same;
    }
    return (double)same / (double)count;
}

/* An editor that does not know a frame's label saves it under its own, with the same samples. */
static bool find_if_relabelled(const clip_inputs *clip, reader *reader, int number,
                               const reading *key, bool *is_relabelled, GError **error)
{
    const reading *frame = reader_get(reader, INPUT_FRAMES, number, 0, error);
    g_auto(fsy_image) converted = {0};
    g_auto(io_tags) own = key_colour(clip, &key->tags);
    io_light light = key->light;
    if (!frame || !io_match_colour(&key->image, &own.colour, &light, &clip->frame_tags.colour,
                                   &converted, error))
        return false;
    double share = share_unpainted(&key->image, &frame->image);
    *is_relabelled =
        share >= LEAST_SHARE_UNPAINTED && share > share_unpainted(&converted, &frame->image);
    return true;
}

bool key_colours_choose(clip_inputs *clip, const clip_request *request, reader *reader,
                        GError **error)
{
    if (clip->inputs[INPUT_KEYS].is_data || !io_colour_is_stated(&clip->key_tags.colour))
        return true;
    bool mixes = clip->facts.mixes_keys_with_frames;
    bool is_over_styled = inputs_like(clip) == INPUT_STYLED;
    const io_colour *wanted = is_over_styled ? &clip->styled_tags.colour
                              : mixes        ? &clip->frame_tags.colour
                                             : &clip->key_tags.colour;
    g_autoptr(GHashTable) chosen = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < request->keys->files->len; i++) {
        int number = sequence_number(request->keys, i);
        const reading *key = reader_get(reader, INPUT_KEYS, number, 1, error);
        if (!key)
            return false;
        g_auto(io_tags) own = key_colour(clip, &key->tags);
        bool is_relabelled = false;
        if (!io_needs_converting(&own.colour, key->light, wanted))
            continue;
        if (inputs_like(clip) == INPUT_FRAMES && range_has(clip->needed, number) &&
            !find_if_relabelled(clip, reader, number, key, &is_relabelled, error))
            return false;
        if (is_relabelled)
            continue;
        g_autofree char *line =
            say_colours_converted(sequence_path(request->keys, number), &own.colour, wanted);
        if (g_hash_table_size(chosen) == 0)
            note_once("%s, as are any other keys that differ", line);
        g_hash_table_add(chosen, GINT_TO_POINTER(number));
    }
    if (g_hash_table_size(chosen) == 0)
        return true;
    io_colour_assign(&clip->key_tags.colour, wanted);
    clip->key_tags.colour.is_srgb |= !io_colour_is_stated(wanted);
    clip->converted_keys = g_steal_pointer(&chosen);
    return true;
}
