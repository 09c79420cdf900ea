#include "synth/rounds.h"

#include "synth/search.h"
#include "synth/show.h"
#include "synth/usage.h"
#include "synth/vote.h"

/* Rounds between looks at what has settled and how far the energy fell. */
#define BLOCK_ROUNDS_PER_CHECK 4
#define PIXEL_ROUNDS_PER_CHECK 2
/* The stop threshold is for one of ebsynth's rounds, which does about twice this much. */
#define THRESHOLD_PER_CHECK 0.5f

static void improve_field(grid *grid, int stride, bool jumps_too)
{
    usage_update(grid);
    gpu_texture *jumps =
        jumps_too ? search_jumps(grid, synthesis_next_seed(grid->synthesis)) : NULL;
    search_propagate(grid, jumps, stride, synthesis_next_seed(grid->synthesis));
    gpu_release(grid->gpu, &jumps);
}

static void search(grid *grid, const phase *phase, int round, bool is_last)
{
    for (int i = 0; i < phase->searches; i++) {
        int count = round * phase->searches + i;
        int stride = grid->spec.in_blocks && count % 2 == 0 ? 2 : 1;
        /* A jump at the very end would stay a lone speck, with no search left to mend it. */
        bool is_closing = phase->ends_run && is_last && i == phase->searches - 1 && count > 0;
        improve_field(grid, stride, !is_closing);
    }
}

static void vote_as_set(grid *grid)
{
    fsy_vote mode = grid->synthesis->settings->vote;
    if (mode == FSY_VOTE_WEIGHTED)
        search_measure(grid);
    vote(grid, mode);
}

static void report(grid *grid, const phase *phase, float share_done)
{
    const fsy_callbacks *callbacks = &grid->synthesis->settings->callbacks;
    float left = (1.0f - share_done) * (phase->progress_end - phase->progress_start);
    if (callbacks->cancelled && callbacks->cancelled(callbacks->user))
        gpu_fail(grid->gpu, FSY_CANCELLED, "the job was cancelled");
    if (callbacks->progress && gpu_status(grid->gpu) == FSY_OK)
        callbacks->progress(callbacks->user, phase->progress_end - left);
    gpu_regain_context(grid->gpu);
}

/* Compares the energy with that at the last check, which is 0 before the first. */
static bool has_converged(grid *grid, double least_fall, double *last_energy)
{
    double energy = search_energy(grid);
    bool converged = *last_energy > 0.0 && *last_energy - energy < least_fall * *last_energy;
    *last_energy = grid->synthesis->mean_energy = energy;
    return converged || energy == 0.0;
}

void run_rounds(grid *grid, const phase *phase, int *round)
{
    int period = grid->spec.in_blocks ? BLOCK_ROUNDS_PER_CHECK : PIXEL_ROUNDS_PER_CHECK;
    int rounds = phase->most_rounds;
    double last_energy = 0.0;
    snapshot checked = {0};
    vote(grid, FSY_VOTE_PLAIN);
    for (int i = 0; i < rounds && gpu_status(grid->gpu) == FSY_OK; i++) {
        gpu_begin_scope(grid->gpu, GPU_ROUND, (*round)++);
        search(grid, phase, i, i == rounds - 1);
        bool is_check = (i + 1) % period == 0 && i + 1 < rounds;
        if (is_check && phase->least_gain > 0.0f &&
            has_converged(grid, (double)phase->least_gain * period, &last_energy))
            rounds = i + 1 + phase->ends_run;

        bool is_last = i == rounds - 1;
        bool may_rest = phase->stop_threshold > 0 && !is_last;
        if (may_rest && i % period == 0)
            snapshot_take(grid, &checked);
        /* The next grid votes afresh, so only an observer would see this one's last picture. */
        bool is_result = phase->ends_run && !grid->synthesis->settings->field_only;
        if (!is_last || is_result || gpu_is_observed(grid->gpu))
            vote_as_set(grid);
        if (may_rest && is_check)
            settle(grid, &checked, THRESHOLD_PER_CHECK * (float)phase->stop_threshold);
        show_grid(grid, is_last && phase->ends_level);
        gpu_end_group(grid->gpu);
        report(grid, phase, is_last ? 1.0f : (float)(i + 1) / (float)phase->most_rounds);
    }
    if (phase->most_rounds == 0) {
        show_grid(grid, phase->ends_level);
        report(grid, phase, 1.0f);
    }
    snapshot_release(grid, &checked);
}
