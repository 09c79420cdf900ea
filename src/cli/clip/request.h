/* What the user asks of the video command, by flags or through a project. */
#ifndef CLI_CLIP_REQUEST_H
#define CLI_CLIP_REQUEST_H

#include "cli/common/flags.h"
#include "fragsynth/video.h"
#include "io/frames/sequence.h"
#include "io/movie/movie.h"

#define NOT_GIVEN (-1)

typedef struct cut_choice {
    bool given, detects;
    float threshold;
    GArray *listed; /* of int: frames that start a shot whatever is detected */
} cut_choice;

typedef struct video_request {
    const char *frames, *masks, *flow, *backflow, *guides[FSY_MAX_EXTRA_GUIDES];
    int guide_count;
    sequence *keys;
    GHashTable *listings; /* for footage_open(), so that many intervals list a folder once */
    int start_number;     /* of a movie's first frame, or NOT_GIVEN */

    const char *output, *extract, *scratch;
    ratio rate; /* 0 over 0 if not given */
    bool cutout, allow_outside;

    range range;
    cut_choice cuts;
    shard shard;
    int checkpoint_interval; /* or NOT_GIVEN */
    bool resume, dry_run;

    fsy_video_params params;
    bool preset_given;
} video_request;

extern const flag_group video_flag_groups[];

void video_request_init(void *request);
void video_request_clear(void *request);

/* The nearest exact rate: 29.97 means 30000 over 1001. */
ratio frame_rate_near(double rate);

#endif
