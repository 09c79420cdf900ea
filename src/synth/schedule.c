#include "synth/schedule.h"

#include "base/maths.h"

#include <math.h>

/* The effort that leaves a preset as it is. */
#define USUAL_ROUNDS 6
#define USUAL_SEARCHES 4
#define USUAL_STOP_THRESHOLD 5
#define PLANNED_LEVELS 4

#define HALF_SIZE_STYLE_SHARE 0.45f
#define COARSE_STYLE_SHARE 0.3f

/* Inside a target mask the picture is a guess, and counts less than the kept pixels around it.
 * It does not count at all in the opening searches, while it is still noise. */
#define MARKED_TRUST 0.5f
#define OPENING_SEARCHES 24

/* Of one kind of round. The finest level first; the last entry stands for all coarser ones. */
typedef struct rounds_plan {
    int most[PLANNED_LEVELS];
    float least_gain[PLANNED_LEVELS], easy[PLANNED_LEVELS];
} rounds_plan;

typedef struct preset_plan {
    rounds_plan blocks, pixels;
    float full_tile_gain;
} preset_plan;

static const preset_plan guided[] = {
    [FSY_PRESET_DEFAULT] = {{{26, 16, 10, 8}, {0}, {8, 10, 8, 8}},
                            {{32}, {0.0045f}, {2.9f}},
                            0.032f},
    [FSY_PRESET_FAST] = {{{8, 8, 6, 6}, {0}, {3, 5, 5, 5}}, {{11}, {0.025f}, {1.06f}}, 0.12f},
    [FSY_PRESET_BEST] = {{{64, 48, 32, 32}, {0}, {32, 24, 24, 24}},
                         {{64, 24, 24, 24}, {1e-4f}, {20, 12, 16, 16}},
                         0.004f},
};

static const preset_plan unguided[] = {
    [FSY_PRESET_DEFAULT] = {{{48, 40, 20, 20}, {0.003f, 0.003f}},
                            {{21, 8, 12, 16}, {0.006f, 0.01f}}},
    [FSY_PRESET_FAST] = {{{20, 12, 8, 8}, {0.012f}}, {{2, 0, 4, 12}}},
    /* Its gains are above 0 only so that the energy is measured, which finds the hard nodes. */
    [FSY_PRESET_BEST] = {{{64, 48, 32, 32}, {1e-4f, 1e-4f}}, {{32, 24, 24, 24}, {1e-4f, 1e-4f}}},
};

/* With patch 3 a block has as many taps as a pixel, so blocks are less of a bargain. */
#define MORE_PIXEL_ROUNDS_AT_PATCH_3 2.2f
static const preset_plan unguided_fast_at_patch_3 = {{{8, 12, 8, 8}, {0.012f}}, {{6, 0, 4, 12}}};

synth_level_plan synth_plan_level(fsy_preset preset, fsy_effort effort, int patch_size, int level,
                                  bool has_guides)
{
    const preset_plan *plan = has_guides ? &guided[preset] : &unguided[preset];
    if (!has_guides && preset == FSY_PRESET_FAST && patch_size == 3)
        plan = &unguided_fast_at_patch_3;
    int row = min_int(level, PLANNED_LEVELS - 1);
    float scale = (float)(effort.rounds * effort.searches) / (USUAL_ROUNDS * USUAL_SEARCHES);
    if (scale == 0.0f)
        return (synth_level_plan){.pixel_rounds = effort.rounds > 0};
    float pixel_scale = patch_size == 3 ? MORE_PIXEL_ROUNDS_AT_PATCH_3 * scale : scale;
    return (synth_level_plan){
        .block_rounds = (int)ceilf((float)plan->blocks.most[row] * scale),
        .pixel_rounds = (int)ceilf((float)plan->pixels.most[row] * scale),
        .searches = 1,
        .stop_threshold = has_guides ? 0 : effort.stop_threshold,
        /* On a coarse grid, finding the tiles that may rest costs more than they save. */
        .full_tile_gain =
            level > 0 ? 0.0f
                      : plan->full_tile_gain * (float)effort.stop_threshold / USUAL_STOP_THRESHOLD,
        .least_block_gain = plan->blocks.least_gain[row] / scale,
        .least_pixel_gain = plan->pixels.least_gain[row] / scale,
        .easy_block_rounds = plan->blocks.easy[row] * scale,
        .easy_pixel_rounds = plan->pixels.easy[row] * pixel_scale,
    };
}

/* A seam covers half the share of the pixels at each finer grid, so at full weight coarse grids
 * would give up too much of the guides' fit to avoid seams. Without guides there is nothing to
 * trade. */
static float style_share(const synthesis *synthesis, int node_shift)
{
    if (synthesis->layout.guide_channel_count == 0 || node_shift == 0)
        return 1.0f;
    return node_shift == 1 ? HALF_SIZE_STYLE_SHARE : COARSE_STYLE_SHARE;
}

static phase phase_for(const synthesis *synthesis, int level, bool in_blocks)
{
    const synth_settings *settings = synthesis->settings;
    const synth_level_plan *plan = &settings->levels[level];
    return (phase){
        .spec = {level, in_blocks, settings->patch_size, settings->uniformity,
                 style_share(synthesis, level + in_blocks), MARKED_TRUST},
        .most_rounds = in_blocks ? plan->block_rounds : plan->pixel_rounds,
        .searches = plan->searches,
        .stop_threshold = plan->stop_threshold,
        .full_tile_gain = plan->full_tile_gain,
        .least_gain = in_blocks ? plan->least_block_gain : plan->least_pixel_gain,
        .easy_rounds = in_blocks ? plan->easy_block_rounds : plan->easy_pixel_rounds,
        .only_mends = plan->only_mends,
    };
}

static phase opening_phase(const synthesis *synthesis)
{
    phase opening = phase_for(synthesis, synthesis->settings->level_count - 1, false);
    opening.spec.trust = 0.0f;
    opening.searches *= OPENING_SEARCHES;
    opening.most_rounds = 1;
    opening.easy_rounds = 0.0f;
    return opening;
}

/* A random start has too few blocks to work with, and a mask only promises room for patches of
 * pixels at the coarsest level. */
static bool may_use_blocks(synthesis *synthesis, int level)
{
    bool is_coarsest = level == synthesis->settings->level_count - 1;
    bool has_start = synthesis->target->start_field && !synthesis->source->excluded.finest;
    return (!is_coarsest || has_start) && grid_fits_blocks(synthesis, level);
}

static double work_of(const phase *phase)
{
    double rounds = phase->easy_rounds > 0.0f ? (double)phase->easy_rounds : phase->most_rounds;
    double taps = phase->spec.patch_size * phase->spec.patch_size;
    return ldexp((rounds + 1) * taps, -2 * phase->spec.level - 3 * phase->spec.in_blocks);
}

static void mark_ends_and_progress(schedule *schedule)
{
    double total = 0.0, done = 0.0;
    for (int i = 0; i < schedule->count; i++)
        total += work_of(&schedule->phases[i]);
    for (int i = 0; i < schedule->count; i++) {
        phase *phase = &schedule->phases[i];
        phase->ends_run = i == schedule->count - 1;
        phase->ends_level = phase->ends_run || phase[1].spec.level != phase->spec.level;
        phase->progress_start = (float)(done / total);
        done += work_of(phase);
        phase->progress_end = (float)(done / total);
    }
}

schedule schedule_for(synthesis *synthesis)
{
    const synth_settings *settings = synthesis->settings;
    schedule schedule = {0};
    if (synthesis->wanted.finest)
        schedule.phases[schedule.count++] = opening_phase(synthesis);
    for (int level = settings->level_count - 1; level >= 0; level--) {
        const synth_level_plan *plan = &settings->levels[level];
        phase pixels = phase_for(synthesis, level, false);
        pixels.follows_blocks = plan->block_rounds > 0 && may_use_blocks(synthesis, level);
        if (pixels.follows_blocks) {
            schedule.phases[schedule.count++] = phase_for(synthesis, level, true);
        } else {
            pixels.most_rounds = max_int(plan->pixel_rounds, plan->block_rounds);
            pixels.easy_rounds = fmaxf(plan->easy_pixel_rounds, plan->easy_block_rounds);
        }
        bool has_pixels = level > 0 || !synthesis->target->is_in_blocks;
        if (has_pixels && (pixels.most_rounds > 0 || level == 0 || schedule.count == 0))
            schedule.phases[schedule.count++] = pixels;
    }
    if (settings->extra_pass_3x3) {
        phase extra = phase_for(synthesis, 0, false);
        extra.spec.patch_size = 3;
        extra.spec.uniformity = 0.0f;
        /* Without a uniformity any job counts as hard, but this only polishes. */
        if (extra.easy_rounds > 0.0f)
            extra.most_rounds = (int)ceilf(2.0f * extra.easy_rounds);
        schedule.phases[schedule.count++] = extra;
    }
    mark_ends_and_progress(&schedule);
    return schedule;
}

float *synth_spread_weight(float *weights, float weight, const float *channel_weights, int channels)
{
    for (int i = 0; i < channels; i++)
        weights[i] = channel_weights ? channel_weights[i] : weight / (float)channels;
    return weights + channels;
}
