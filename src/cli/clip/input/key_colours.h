/* Brings a clip's keys to one colour: the footage's where they are mixed with it, and otherwise
 * that of the first key with a colour tag. */
#ifndef CLI_CLIP_INPUT_KEY_COLOURS_H
#define CLI_CLIP_INPUT_KEY_COLOURS_H

#include "cli/clip/input/reader.h"

/* Fills `converted_keys`, and gives `key_tags` their new colour, once all keys are checked. If it
 * chose any, they must be checked again with a new reader. */
bool key_colours_choose(clip_inputs *clip, const clip_request *request, reader *reader,
                        GError **error);

#endif
