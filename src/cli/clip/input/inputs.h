/* The inputs of one render, paired by frame number. */
#ifndef CLI_CLIP_INPUT_INPUTS_H
#define CLI_CLIP_INPUT_INPUTS_H

#include "cli/clip/request.h"
#include "io/frames/footage.h"

typedef struct input_kind {
    fsy_input serves;
    size_t path; /* its offset in a clip_request; 0 if it is given for only some frames */
    int step;    /* of a flow: the way that it points */
    bool may_be_resized;
    bool may_be_one; /* picture, for all frames */
    bool is_widened; /* to the most channels and depth of any of its files */
} input_kind;

extern const input_kind input_kinds[INPUT_COUNT];

/* The one that answers the engine's request. */
input_id input_for(const fsy_request *request);

/* NULL for keys and strokes, and for an input that is not given. */
const char *input_path(const clip_request *request, input_id id);

void input_set_path(clip_request *request, input_id id, const char *path);

typedef struct checked_picture {
    uint64_t version; /* of its file; 0 until it is read */
    uint64_t fingerprint;
} checked_picture;

typedef struct input {
    const char *path; /* NULL for the keys, which may come from several places */
    footage *footage; /* NULL for an input that is not in use */
    int channels;     /* if not 0, its images are given these and `depth` as they are read */
    fsy_depth depth;
    int stored_channels; /* with a colour or alpha that no key uses, which `channels` leaves out */
    uint64_t opened_version;  /* of a movie, whose frames are read as it is opened */
    checked_picture *checked; /* for each needed frame, or NULL */
    io_light light;           /* that its floats are given as they are read */
    bool is_data;             /* so it gets no curve */
} input;

/* Fingerprints of the inputs at a frame, and of the imported motion between it and the next. */
typedef struct frame_fingerprints {
    uint64_t key, images, motion;
} frame_fingerprints;

typedef struct clip_inputs {
    fsy_method method;
    fsy_method_facts facts;
    fsy_video_params params; /* the request's, with what only the inputs can tell */
    input inputs[INPUT_COUNT];
    range wanted;      /* the frames to write */
    range needed;      /* those, and on to the keys that shape them */
    int look_ahead;    /* frames beyond a key that are needed too */
    int width, height; /* of the results */
    int frame_width, frame_height;
    frame_store *store; /* the request's */
    io_tags frame_tags; /* of the first needed frame */
    bool is_watched;
    bool expects_masks; /* also while they have yet to be traced */
    GArray *stops;      /* of int, ascending */
    io_float_choice floats;
    io_metadata metadata;

    /* From check_inputs(). */
    frame_fingerprints *fingerprints; /* for each needed frame */
    GArray *keys;                     /* of int, ascending: the needed frames that have one */
    GArray *cuts;                     /* of int, ascending: the frames that start a new shot */
    io_tags key_tags;                 /* what the samples mean, by the first key that says so */
    io_tags styled_tags;              /* the same, by the first styled frame */
    GHashTable *converted_keys;       /* the numbers of those that get that colour, or NULL */
    fsy_grade *grades;                /* for each of `keys`, from match_colours(), or NULL */
} clip_inputs;

void inputs_free(clip_inputs *clip);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(clip_inputs, inputs_free)

/* For the engine. It borrows the keys and cuts. */
fsy_clip inputs_plan(const clip_inputs *clip, range wanted);

/* The footage's own if it is a movie, or else that of -fps, or else the frames' or the usual one.
 */
ratio inputs_rate(const clip_inputs *clip, ratio asked);

/* The frames of `range` that the input must have: there is no motion out of the range. */
range input_span(input_id id, range range);

static inline frame_fingerprints *inputs_fingerprints(const clip_inputs *clip, int frame)
{
    return &clip->fingerprints[frame - clip->needed.first];
}

/* The input whose channels, depth and light the results have. The frames stand in for styled ones
 * that have yet to be rendered. */
static inline input_id inputs_like(const clip_inputs *clip)
{
    input_id like = input_for(&(fsy_request){clip->facts.results_like});
    return like == INPUT_STYLED && !clip->inputs[like].footage ? INPUT_FRAMES : like;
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
