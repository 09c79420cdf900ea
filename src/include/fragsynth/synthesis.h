/* Guided synthesis of one picture. */
#ifndef FRAGSYNTH_SYNTHESIS_H
#define FRAGSYNTH_SYNTHESIS_H

#include "session.h"

#define FSY_MAX_STYLE_CHANNELS 8
#define FSY_MAX_GUIDE_CHANNELS 24
#define FSY_MAX_PATCH_SIZE 63
#define FSY_MAX_ROTATIONS 16
#define FSY_NO_MATCH (-1)
#define FSY_MAX_EFFORT 1000 /* rounds a level, and searches a round */

typedef struct fsy_guide {
    fsy_image source; /* the style's size */
    fsy_image target; /* the output's size, with the source's channels, at any depth */
    /* Optional, of the target's size, with one channel or one for each of the guide's.
     * Scales the guide's error at each pixel by 0..1, in 255 steps. */
    fsy_image modulation;
    float weight;                 /* divided evenly among the channels */
    const float *channel_weights; /* optional: one a channel, in place of `weight` */
} fsy_guide;

typedef struct fsy_job {
    fsy_image style;
    float style_weight;                 /* divided evenly among the channels; 1 by default */
    const float *style_channel_weights; /* optional: one a channel, in place of `style_weight` */
    const fsy_guide *guides;
    int guide_count;
    /* When not 0, a promise that a job with the same number has the same style, source guides
     * and source mask. The session then keeps their pyramid from one job to the next. */
    uint64_t source_id;

    /* The rest is optional. A mask marks the pixels that it covers at least by half: see
     * fsy_read_mask(). */
    fsy_image source_mask; /* no patch that touches a marked pixel of the style is used */
    fsy_image target_mask; /* only the marked pixels are synthesised; needs `initial` */
    fsy_image initial;     /* gives the other pixels, with the style's channels and depth */
    bool blend_seam;       /* makes the new pixels meet the kept ones, in colour and sharpness */
    int width, height;     /* the output's, where neither a guide nor `initial` gives it */
    bool tile;             /* the output wraps around at its borders */
    int rotations;         /* the example is used at this many evenly spaced angles; 1 by default */
    bool mirror;           /* and each of those flipped too */

    fsy_light light;               /* of the style and `initial` */
    const fsy_light *guide_lights; /* optional: one a guide, for its source and its target */
} fsy_job;

typedef enum fsy_vote { FSY_VOTE_PLAIN = 0, FSY_VOTE_WEIGHTED } fsy_vote;

/* Rounds and searches scale the preset's schedule, which 6 and 4 leave as it is. 0 is legal. */
typedef struct fsy_effort {
    int rounds;
    int searches;
    int stop_threshold; /* a pixel rests once its patch changes by fewer grey levels than this */
} fsy_effort;

typedef struct fsy_params {
    float uniformity; /* 3500 */
    int patch_size;   /* 5; odd, 3 or more */
    int levels;       /* 0 for the most; capped at fsy_max_levels() */
    fsy_effort effort;
    /* Optional: `levels` entries, coarse first, in place of `effort`. Where `levels` is capped,
     * the coarsest entries go unused. */
    const fsy_effort *level_efforts;
    fsy_vote vote;
    bool extra_pass_3x3; /* the finest level once more, with patch 3 and no uniformity */
    fsy_preset preset;
    uint32_t seed;
    fsy_callbacks callbacks;
} fsy_params;

typedef struct fsy_result {
    /* The target's size, with the style's channels and depth. If `pixels` is NULL the library
     * allocates them, for fsy_image_free(); otherwise the image must have that shape already. */
    fsy_image image;
    /* Optional room for the x and y of each pixel's patch centre in the style. Both are
     * FSY_NO_MATCH outside a target mask. */
    int32_t *field;
    float *error; /* optional room for each pixel's patch error, without the uniformity term */
} fsy_result;

FSY_API fsy_job fsy_default_job(void);
FSY_API fsy_params fsy_default_params(void);
FSY_API fsy_result fsy_default_result(void);

/* The most pyramid levels that keep the shortest side at 2 * patch_size + 1 or more; at least 1. */
FSY_API int fsy_max_levels(int shortest_side, int patch_size);

/* Refuses what fsy_synthesize() would refuse, without a device. `params` may be NULL. */
FSY_API fsy_status fsy_check_job(const fsy_job *job, const fsy_params *params);

/* The same job, parameters and seed give the same bytes on one driver and stage. */
FSY_API fsy_status fsy_synthesize(fsy_session *session, const fsy_job *job,
                                  const fsy_params *params, fsy_result *result);

#endif
