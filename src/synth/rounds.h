/* The rounds of search and vote on one grid. */
#ifndef SYNTH_ROUNDS_H
#define SYNTH_ROUNDS_H

#include "synth/grid.h"

/* One step of a run's schedule. */
typedef struct phase {
    grid_spec spec;
    int most_rounds, searches, stop_threshold;
    float least_gain, full_tile_gain;
    float easy_rounds;   /* if above 0, the rounds are this times the difficulty */
    bool follows_blocks; /* of its own level */
    bool only_mends;     /* see synth_level_plan */
    bool ends_level, ends_run;
    float progress_start, progress_end;
} phase;

/* Numbers its rounds from `*round` on, which it advances. */
void run_rounds(grid *grid, const phase *phase, int *round);

#endif
