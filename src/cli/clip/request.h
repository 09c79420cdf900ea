/* What the user asks of a clip command, by flags or through a project. */
#ifndef CLI_CLIP_REQUEST_H
#define CLI_CLIP_REQUEST_H

#include "cli/dispatch/clip_job.h"
#include "io/frames/frame_store.h"
#include "io/frames/pattern.h"
#include "io/frames/sequence.h"
#include "io/movie/movie.h"
#include "io/movie/reading.h"

#define NOT_GIVEN (-1)

/* These numbers are in the fingerprints of stored frames, so a new input goes last. */
typedef enum input_id {
    INPUT_FRAMES,
    INPUT_KEYS,
    INPUT_MASKS,
    INPUT_FLOW,
    INPUT_BACKFLOW,
    INPUT_GUIDES,
    INPUT_LAST_GUIDE = INPUT_GUIDES + FSY_MAX_EXTRA_GUIDES - 1,
    INPUT_STYLED,
    INPUT_FRONT,
    INPUT_BACKGROUND,
    INPUT_STROKES,
    INPUT_COUNT,
} input_id;

typedef struct cut_choice {
    bool given, detects;
    float threshold;
    GArray *listed; /* of int: frames that start a shot whatever is detected */
} cut_choice;

/* Strokes are no render's keys, but are named, listed and watched as keys are. */
enum { KEYS_STROKES = FSY_KEYS_FIXES + 1 };

typedef struct key_source {
    int frame; /* NO_FRAME for numbered files */
    const char *path;
    int set; /* a layer, an fsy_key_set, or KEYS_STROKES */
} key_source;

typedef enum size_choice { SIZE_OF_FRAMES, SIZE_OF_KEYS } size_choice;

typedef struct clip_request {
    /* What the command and the runner of jobs add to the flags. */
    clip_job *job;
    fsy_method method;
    sequence *keys;           /* from clip_prepare(): those of the bottom layer */
    sequence *strokes;        /* optional */
    const sequence *stops;    /* optional: their frames are the clip's stops */
    GHashTable *listings;     /* for footage_open(), so that many intervals list a folder once */
    frame_store *store;       /* so that checking and rendering decode a file once */
    struct watch *watch;      /* during -watch */
    GArray *doubtful;         /* optional, of int: takes the frames that the method is unsure of */
    range shots;              /* if given: those of the -range, so that no others are read */
    const char *interim_name; /* of results that are only inputs of the render that follows */
    const char *front;        /* such results */
    bool masks_are_traced;    /* likewise */
    double seconds_before;    /* that the renders of those took */
    range pass_range;         /* if given: the only frames whose passes are written */
    movie_reading reading;    /* an earlier one only to find the work of an earlier release */

    /* The flags. */
    const char *frames, *styled, *masks, *flow, *backflow, *guides[FSY_MAX_EXTRA_GUIDES];
    const char *background, *holdout;
    int guide_count;
    bool guide_is_data[FSY_MAX_EXTRA_GUIDES];
    GArray *key_sources; /* of key_source */
    int start_number;    /* of a movie's first frame, or NOT_GIVEN */

    const char *output, *extract, *scratch;
    const char *pass_paths[FSY_MAX_PASSES];
    ratio rate; /* 0 over 0 if not given */
    movie_encoding encoding;
    bool has_layer_flag, cutout, over, allow_outside, no_masks;
    size_choice size;
    bool matches_colours;

    range range;
    cut_choice cuts;
    shard shard;
    int checkpoint_interval; /* or NOT_GIVEN */
    bool resume, dry_run;
    const char *motion;
    bool motion_only, watches;

    fsy_video_params params;
    bool preset_given;
} clip_request;

#define REQUEST_FIELD(name) offsetof(clip_request, name)

/* Groups with one title are listed as one, so a command can add flags of its own to these. */
extern const flag clip_input_flags[], clip_key_flags[], clip_output_flags[], clip_run_flags[],
    clip_preset_flags[];

extern const flag clip_footage_flags[]; /* the input flags, less imported motion */

/* For a flag of two values, NAME and PATH. Its offset is 0. */
flag_parser clip_parse_pass;

/* For a flag that names numbered files. Its `low` is their fsy_key_set, and its offset 0. */
flag_parser clip_parse_key_set;

/* For a switch that sets `params.key_fit` to FSY_FIT_ROUGH. Its offset is 0. */
flag_parser clip_parse_refine;

/* The highest layer that has keys, or -1. */
int clip_top_layer(const clip_request *request);

void clip_request_init(void *request);
void clip_request_clear(void *request);

/* The nearest exact rate: 29.97 means 30000 over 1001. */
ratio frame_rate_near(double rate);

#endif
