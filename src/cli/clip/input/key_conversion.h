/* Converts paint as it is read: the keys that key_colours_choose() picked, and styled frames that
 * differ from the first. */
#ifndef CLI_CLIP_INPUT_KEY_CONVERSION_H
#define CLI_CLIP_INPUT_KEY_CONVERSION_H

#include "cli/clip/input/inputs.h"

/* An untagged key has the footage's colour, and untagged footage is sRGB. */
io_tags key_colour(const clip_inputs *clip, const io_tags *key);

/* In place, and from any thread. Other keys stay as they are. */
bool key_convert(const clip_inputs *clip, int frame, const io_tags *tags, fsy_image *image,
                 io_light *light, GError **error);

/* Likewise a styled frame, which is about to be blended with its neighbours, or a background. */
bool picture_convert(const clip_inputs *clip, input_id id, const io_tags *tags, fsy_image *image,
                     io_light *light, GError **error);

#endif
