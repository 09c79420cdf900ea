/* The inputs of one render, paired by frame number. */
#ifndef CLI_CLIP_INPUT_INPUTS_H
#define CLI_CLIP_INPUT_INPUTS_H

#include "cli/clip/request.h"
#include "io/frames/footage.h"

typedef enum input_id {
    INPUT_FRAMES,
    INPUT_KEYS,
    INPUT_MASKS,
    INPUT_FLOW,
    INPUT_BACKFLOW,
    INPUT_GUIDES,
    INPUT_COUNT = INPUT_GUIDES + FSY_MAX_EXTRA_GUIDES,
} input_id;

typedef struct input {
    const char *path; /* NULL for the keys, which may come from several places */
    footage *footage; /* NULL for an input that is not in use */
    int channels;     /* if not 0, its images are given these and `depth` as they are read */
    fsy_depth depth;
} input;

/* Fingerprints of the inputs at a frame, and of the imported motion between it and the next. */
typedef struct frame_fingerprints {
    uint64_t key, images, motion;
} frame_fingerprints;

typedef struct clip {
    input inputs[INPUT_COUNT];
    range wanted; /* the frames to write */
    range needed; /* those, and on to the keys that shape them */
    int width, height;

    /* From check_inputs(). */
    int stored_key_channels;          /* the keys' input leaves out an unused colour or alpha */
    frame_fingerprints *fingerprints; /* for each needed frame */
    GArray *cuts;                     /* of int, ascending: the frames that start a new shot */
} clip;

/* Lists the files, and counts the frames of movies. Refuses missing frames. */
clip *clip_open(const video_request *request, const char *scratch_folder, GError **error);
void clip_free(clip *clip);

/* Decodes every needed image, checks its size and finds the cuts. */
bool check_inputs(clip *clip, const video_request *request, GError **error);

/* The frames of `range` that the input must have: there is no motion out of the range. */
range input_span(input_id id, range range);

static inline const sequence *clip_keys(const clip *clip)
{
    return footage_files(clip->inputs[INPUT_KEYS].footage);
}

static inline frame_fingerprints *clip_fingerprints(const clip *clip, int frame)
{
    return &clip->fingerprints[frame - clip->needed.first];
}

static inline bool range_has(range range, int frame)
{
    return frame >= range.first && frame <= range.last;
}

static inline int range_length(range range)
{
    return MAX(range.last - range.first + 1, 0);
}

#endif
