/* Guided PatchMatch from textures to textures. Arguments are taken as already checked. */
#ifndef SYNTH_SYNTH_H
#define SYNTH_SYNTH_H

#include "gpu/gpu.h"

#define SYNTH_MAX_LEVELS 14
#define SYNTH_STYLE_PLANES (FSY_MAX_STYLE_CHANNELS / 4)

/* One to four channels, sampled on a 0..1 scale. `depth` is the precision that matching keeps,
 * whatever the texture's format: 8-bit channels are the cheapest, and a search is fastest while
 * the style and all guides fit in 16 bytes. Integer depths clamp to 0..1. */
typedef struct synth_plane {
    const gpu_texture *texture;
    int channels;
    fsy_depth depth;
} synth_plane;

typedef struct synth_mask {
    const gpu_texture *texture; /* GPU_R8, marked above 0; NULL for no mask */
    float marked_share;         /* of the pixels */
} synth_mask;

typedef struct synth_example {
    synth_plane style[SYNTH_STYLE_PLANES]; /* the second holds channels 5 to 8, if any */
    synth_plane guides[FSY_MAX_GUIDE_CHANNELS];
    int guide_count;
    synth_mask excluded; /* no patch that touches a marked pixel is used */
} synth_example;

/* An example packed for searching, with its pyramid. It borrows the textures of the style and the
 * mask for as long as it lives, and the guides' only while it is made. NULL after a failure. */
typedef struct synth_source synth_source;
synth_source *synth_source_create(gpu *gpu, const synth_example *example);
void synth_source_destroy(gpu *gpu, synth_source *source);

/* A field is GPU_RGBA32F: xy is the centre of the matched source patch, in whole pixels, and z
 * the patch's error as the last search estimated it. */
typedef struct synth_target {
    int width, height;
    const gpu_texture *guides[FSY_MAX_GUIDE_CHANNELS]; /* one for each of the example's */
    /* Optional for each guide, with one channel or as many as the guide. */
    synth_plane modulation[FSY_MAX_GUIDE_CHANNELS];
    /* Optional, of the target's size: the coarsest level starts from this instead of at random.
     * Positions are rounded, and clamped to the source. */
    const gpu_texture *start_field;
    /* Optional with that, GPU_R8: at how many of the finest levels each pixel is searched, as a
     * count out of 255. At the other levels it has the start's match. So does a pixel of which the
     * coarser level changed nothing, and the start's detail is not forgotten. */
    const gpu_texture *open_levels;
    /* With a start field: all of these textures hold only the first pixel of each 2 by 2 block, and
     * so does the result. Matches are still to the pixel. The finest level has no pixel rounds. */
    bool is_in_blocks;
    /* With a mask, only its marked pixels are synthesised, to fit those of `initial` around them.
     * The result is undefined elsewhere. */
    synth_mask wanted;
    rect wanted_bounds; /* optional, and saves time: no marked pixel lies outside */
    const gpu_texture *initial[SYNTH_STYLE_PLANES];
    bool closes_seam; /* blends the marked pixels into the rest */
    bool wraps;
} synth_target;

/* The work at one level. A round is a number of searches and then a vote. Block rounds come first:
 * they match one pixel of each 2 by 2 block, at about an eighth of the cost of a pixel round. */
typedef struct synth_level_plan {
    int block_rounds, pixel_rounds; /* the most of each */
    int searches;
    int stop_threshold;
    /* Each kind ends early once a round lowers the energy by less than this share of it.
     * With 0 all rounds run, and the host never waits for the device. */
    float least_block_gain, least_pixel_gain;
    /* Optional, with guides: the rounds of an easy job. A harder one gets more, up to the most.
     * The host then waits for the device, and nodes with a high error ask a lookup table. */
    float easy_block_rounds, easy_pixel_rounds;
    /* With those, in place of the stop threshold: a tile that gains less than this share of the
     * energy rests in some searches. With 0 none does. */
    float full_tile_gain;
    /* For a field that few nodes change: each kind of round counts the usage once, and votes that
     * only serve the next search hear every second voter. */
    bool only_mends;
    /* Added to the error of a match that continues none of its neighbours', and in part for some.
     * The picture is then made of large pieces wherever the guides care little (Ashikhmin, 2001).
     */
    float coherence;
} synth_level_plan;

typedef struct synth_settings {
    float style_weights[FSY_MAX_STYLE_CHANNELS]; /* one a channel */
    float guide_weights[FSY_MAX_GUIDE_CHANNELS]; /* one a channel, in the guides' order */
    float uniformity;
    /* Optional: the energy to expect of a node, for a job that never waits for the device to
     * measure it. Nodes with more then take more samples, and ask a lookup table. */
    float usual_energy;
    int patch_size;
    fsy_vote vote;
    int level_count;
    synth_level_plan levels[SYNTH_MAX_LEVELS]; /* the finest first */
    bool extra_pass_3x3;
    bool field_only;    /* saves the last vote, and leaves the image undefined */
    bool measure_error; /* makes the field's error exact, against the final image */
    /* With excluded pixels: the centre, at full size, of a patch that every level may use. */
    int safe_x, safe_y;
    uint32_t seed;
    fsy_callbacks callbacks;
} synth_settings;

/* Fills one picture's weights: with `channel_weights` if there are any, and else with equal shares
 * of `weight`. Returns the next picture's place. */
float *synth_spread_weight(float *weights, float weight, const float *channel_weights,
                           int channels);

/* Our schedule at one level for an effort in ebsynth's terms. */
synth_level_plan synth_plan_level(fsy_preset preset, fsy_effort effort, int patch_size, int level,
                                  bool has_guides);

typedef struct synth_result {
    gpu_texture *image[SYNTH_STYLE_PLANES]; /* at the style's depth */
    gpu_texture *field;
} synth_result;

/* The caller releases the result, after a failure too. */
fsy_status synth_run(gpu *gpu, synth_source *source, const synth_target *target,
                     const synth_settings *settings, synth_result *result);
void synth_result_release(gpu *gpu, synth_result *result);

#endif
