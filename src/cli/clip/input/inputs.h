/* The inputs of one render, paired by frame number. */
#ifndef CLI_CLIP_INPUT_INPUTS_H
#define CLI_CLIP_INPUT_INPUTS_H

#include "cli/clip/request.h"
#include "io/frames/footage.h"

typedef enum track_id {
    TRACK_FRAMES,
    TRACK_KEYS,
    TRACK_MASKS,
    TRACK_FLOW,
    TRACK_BACKFLOW,
    TRACK_GUIDES,
    TRACK_COUNT = TRACK_GUIDES + FSY_MAX_EXTRA_GUIDES,
} track_id;

typedef struct track {
    const char *path; /* NULL for the keys, which may come from several places */
    footage *footage; /* NULL for a track that is not in use */
    int channels;     /* if not 0, its images are given these and `depth` as they are read */
    fsy_depth depth;
} track;

/* Fingerprints of the inputs at a frame, and of the imported motion between it and the next. */
typedef struct frame_stamps {
    uint64_t key, images, motion;
} frame_stamps;

typedef struct clip {
    track tracks[TRACK_COUNT];
    range wanted; /* the frames to write */
    range needed; /* those, and on to the keys that shape them */
    int width, height;

    /* From clip_survey(). */
    int stored_key_channels; /* the keys' track leaves out an unused colour or alpha */
    frame_stamps *stamps;    /* for each needed frame */
    GArray *cuts;            /* of int, ascending: the frames that start a new shot */
} clip;

/* Lists the files, and counts the frames of movies. Refuses missing frames. */
clip *clip_open(const video_request *request, const char *scratch_folder, GError **error);
void clip_free(clip *clip);

/* Decodes every needed image, checks its size and finds the cuts. */
bool clip_survey(clip *clip, const video_request *request, GError **error);

/* The frames of `range` that the track must have: there is no motion out of the range. */
range track_span(track_id id, range range);

static inline const sequence *clip_keys(const clip *clip)
{
    return footage_files(clip->tracks[TRACK_KEYS].footage);
}

static inline frame_stamps *clip_stamps(const clip *clip, int frame)
{
    return &clip->stamps[frame - clip->needed.first];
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
