/* Whose tags a clip's results take: those of the footage's frame, with the colour of the input that
 * their samples come from. */
#ifndef CLI_CLIP_OUTPUT_RESULT_TAGS_H
#define CLI_CLIP_OUTPUT_RESULT_TAGS_H

#include "cli/clip/input/inputs.h"

typedef enum tags_origin {
    TAGS_OF_DATA, /* a matte or a pass: only where and when it lies */
    TAGS_OF_FRAMES,
    TAGS_OF_STYLED,
    TAGS_OF_KEYS,
} tags_origin;

typedef struct result_tags {
    const clip_inputs *clip;
    tags_origin origin;
    bool copies_the_rest; /* of an EXR frame: its overscan and other channels */
} result_tags;

result_tags result_tags_for(const clip_inputs *clip, const clip_request *request);

/* From any thread, since it may have to read a file again. For io_tags_clear(). */
bool result_tags_get(const result_tags *source, int frame, io_tags *tags, GError **error);

/* Gives a format, which starts as the footage's if that is a movie, the tags of the first result.
 * Returns the io_tag_kinds that are lost. */
unsigned result_tags_label_movie(const result_tags *source, movie_format *format);

#endif
