/* Looks at the tags of a clip's inputs as they are checked. */
#ifndef CLI_CLIP_INPUT_CHECK_TAGS_H
#define CLI_CLIP_INPUT_CHECK_TAGS_H

#include "cli/clip/input/inputs.h"

typedef struct tag_check {
    int note_counts[INPUT_COUNT];
    bool noted_colours[INPUT_COUNT];
} tag_check;

/* Passes on the reader's notes, compares the colours with the footage's, and sets `key_tags`. */
void check_tags(tag_check *check, clip_inputs *clip, input_id id, int frame, const io_tags *tags);

#endif
