/* Notices an input that changes between the check and the render, whose results would otherwise
 * carry the fingerprint of other pictures. Any threads may work on different frames at once. */
#ifndef CLI_CLIP_INPUT_CHANGES_H
#define CLI_CLIP_INPUT_CHANGES_H

#include "cli/clip/input/inputs.h"

/* Makes room for what the check notes. If it is not called, no change is detected. */
void changes_start(clip_inputs *clip);

/* The version of the frame's file, to be taken before it is read for the check. */
uint64_t changes_version(const input *input, int frame);
void changes_note(const clip_inputs *clip, input_id id, int frame, checked_picture picture);

/* Fails unless `image`, which has just been read, is the picture that was noted. */
bool changes_check(const clip_inputs *clip, input_id id, int frame, const fsy_image *image,
                   GError **error);

#endif
