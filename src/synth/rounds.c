#include "synth/rounds.h"

#include "synth/difficulty.h"
#include "synth/focus.h"
#include "synth/search.h"
#include "synth/show.h"
#include "synth/usage.h"
#include "synth/vote.h"

#include <math.h>

/* Rounds between looks at what has settled and how far the energy fell. */
#define BLOCK_ROUNDS_PER_CHECK 4
#define PIXEL_ROUNDS_PER_CHECK 2
/* The stop threshold is for one of ebsynth's rounds, which does about twice this much. */
#define THRESHOLD_PER_CHECK 0.5
#define LEAST_FULL_GAIN 1e-6 /* it divides */
#define BLOCK_SEARCHES_PER_TABLE 3
/* After block rounds, which made most of the jumps, this many last searches only mend. */
#define MENDING_SEARCHES 4

/* Where a phase stands. */
typedef struct course {
    grid *grid;
    const phase *phase;
    int rounds, period;
    int sure_rounds;             /* that run however little they gain */
    double rise, checked_energy; /* 0 until they are measured */
    snapshot checked;
    focus focus;
} course;

static bool adapts(const phase *phase)
{
    return phase->easy_rounds > 0.0f;
}

/* Sets the rounds by what is known so far, leaving at least `least`. */
static void adapt(course *course, int least)
{
    grid *grid = course->grid;
    const phase *phase = course->phase;
    double target_pixels = ldexp((double)grid->width * grid->height, 2 * grid->spec.in_blocks);
    double source_pixels = (double)grid->source->width * grid->source->height;
    double sure = difficulty_of_fit(grid->synthesis->mean_energy, grid->spec.uniformity,
                                    grid->spec.patch_size) *
                  difficulty_of_size(source_pixels / target_pixels);
    double difficulty = sure * difficulty_of_detail(course->rise);
    course->sure_rounds = (int)fmin(phase->easy_rounds * sure, phase->most_rounds);
    grid->difficulty = fmax(fmin(difficulty, phase->most_rounds / (double)phase->easy_rounds), 1.0);
    int wanted = (int)lround(phase->easy_rounds * grid->difficulty);
    course->rounds = min_int(max_int(wanted, least), phase->most_rounds);
}

static gpu_texture *propose_jumps(const course *course, int count)
{
    grid *grid = course->grid;
    synthesis *synthesis = grid->synthesis;
    if (!grid->adapts)
        return search_jumps(grid, NULL, synthesis_next_seed(synthesis));
    lookup lookup = lookup_acquire(grid->gpu);
    int searches_per_table = grid->spec.in_blocks ? BLOCK_SEARCHES_PER_TABLE : 1;
    if (synthesis->mean_energy > 0.0 && count % searches_per_table == 0)
        lookup_fill(grid, &lookup, synthesis->mean_energy, synthesis_next_seed(synthesis),
                    gpu_device(grid->gpu)->is_software);
    gpu_texture *jumps = search_jumps(grid, &lookup, synthesis_next_seed(synthesis));
    gpu_release(grid->gpu, &lookup.table);
    return jumps;
}

/* A jump at the very end would stay a lone speck, with no search left to mend it. */
static int jumping_searches(const course *course)
{
    const phase *phase = course->phase;
    int searches = course->rounds * phase->searches;
    if (!phase->ends_run)
        return searches;
    return adapts(phase) && phase->follows_blocks ? searches - MENDING_SEARCHES
                                                  : max_int(searches - 1, 1);
}

static void search(const course *course, int round)
{
    grid *grid = course->grid;
    const phase *phase = course->phase;
    /* At full size, a job with guides is past the moves that a longer stride would speed up. */
    bool travels = grid->spec.in_blocks && (grid->spec.level > 0 || !adapts(phase));
    for (int i = 0; i < phase->searches; i++) {
        int count = round * phase->searches + i;
        int stride = travels && count % 2 == 0 ? 2 : 1;
        if (count == 0 || !phase->only_mends)
            usage_update(grid);
        gpu_texture *jumps = count < jumping_searches(course) ? propose_jumps(course, count) : NULL;
        search_propagate(grid, jumps, stride, synthesis_next_seed(grid->synthesis));
        gpu_release(grid->gpu, &jumps);
    }
}

static bool has_converged(const course *course, double energy)
{
    double before = course->checked_energy;
    double least_fall = (double)course->phase->least_gain * course->period * before;
    return energy == 0.0 || (before > 0.0 && before - energy < least_fall);
}

/* Measures the energy where that can tell something, and moves the end of the phase. */
static void check_energy(course *course, int done)
{
    const phase *phase = course->phase;
    double *energy = &course->grid->synthesis->mean_energy, before = *energy;
    int left = course->rounds - done;
    bool may_end = phase->least_gain > 0.0f && done % course->period == 0 &&
                   done >= course->sure_rounds && left > (adapts(phase) ? course->period : 0);
    bool shows_rise = adapts(phase) && phase->follows_blocks && done == 1;
    bool leads_on = adapts(phase) && left == 0 && !phase->ends_run;
    /* With one level, nothing has measured it for the focus. */
    bool is_unknown = adapts(phase) && phase->full_tile_gain > 0.0f && done == 1 && before == 0.0;
    if (!may_end && !shows_rise && !leads_on && !is_unknown)
        return;
    *energy = search_energy(course->grid);
    if (shows_rise && before > 0.0) {
        course->rise = *energy / before;
        adapt(course, done + (left > 0));
    }
    if (may_end && has_converged(course, *energy))
        course->rounds = done + phase->ends_run;
    if (may_end)
        course->checked_energy = *energy;
}

static void focus_next_round(course *course, int rounds_left)
{
    grid *grid = course->grid;
    double energy = grid->synthesis->mean_energy, share = course->phase->full_tile_gain;
    if (rounds_left == 0)
        focus_widen(grid, &course->focus);
    else if (share > 0.0)
        focus_narrow(grid, &course->focus,
                     fmax(share * difficulty_winnable_energy(energy, grid->spec.uniformity),
                          LEAST_FULL_GAIN));
}

static void vote_and_settle(course *course, int done)
{
    grid *grid = course->grid;
    const synth_settings *settings = grid->synthesis->settings;
    int left = course->rounds - done, threshold = course->phase->stop_threshold;
    /* The next grid votes afresh, so only an observer would see this one's last picture. */
    bool is_result = course->phase->ends_run && !settings->field_only;
    if (left == 0 && !is_result && !gpu_is_observed(grid->gpu))
        return;
    if (adapts(course->phase))
        focus_next_round(course, left);
    /* Before the snapshot, which takes away the picture that this measures against. */
    if (settings->vote == FSY_VOTE_WEIGHTED)
        search_measure(grid);
    bool may_rest = threshold > 0 && left > 0;
    if (may_rest && (done - 1) % course->period == 0)
        snapshot_take(grid, &course->checked);
    vote(grid, settings->vote, left > 0 && (adapts(course->phase) || course->phase->only_mends));
    if (may_rest && done % course->period == 0 && course->checked.image[0])
        settle(grid, &course->checked, (float)(THRESHOLD_PER_CHECK * threshold));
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

void run_rounds(grid *grid, const phase *phase, int *round)
{
    course course = {grid, phase, phase->most_rounds,
                     grid->spec.in_blocks ? BLOCK_ROUNDS_PER_CHECK : PIXEL_ROUNDS_PER_CHECK};
    grid->adapts = adapts(phase) || grid->synthesis->settings->usual_energy > 0.0f;
    if (adapts(phase)) {
        adapt(&course, 1);
        focus_widen(grid, &course.focus);
    }
    vote(grid, FSY_VOTE_PLAIN, course.rounds > 0 && (adapts(phase) || phase->only_mends));
    for (int done = 1; done <= course.rounds && gpu_status(grid->gpu) == FSY_OK; done++) {
        gpu_begin_scope(grid->gpu, GPU_ROUND, (*round)++);
        search(&course, done - 1);
        check_energy(&course, done);
        vote_and_settle(&course, done);
        show_grid(grid, done == course.rounds && phase->ends_level);
        gpu_end_group(grid->gpu);
        report(grid, phase, (float)done / (float)course.rounds);
    }
    if (phase->most_rounds == 0) {
        show_grid(grid, phase->ends_level);
        report(grid, phase, 1.0f);
    }
    snapshot_release(grid, &course.checked);
    focus_release(grid, &course.focus);
}
