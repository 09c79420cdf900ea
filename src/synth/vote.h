/* The passes that turn a grid's field into its picture, and find where that has settled. */
#ifndef SYNTH_VOTE_H
#define SYNTH_VOTE_H

#include "synth/grid.h"

/* A sparse vote hears only a chequerboard of the voters, which serves the next search as well. */
void vote(grid *grid, fsy_vote mode, bool is_sparse);

/* An earlier picture of the grid, to compare with. Start from {0}. */
typedef struct snapshot {
    gpu_texture *image[SYNTH_STYLE_PLANES];
} snapshot;

/* Takes the grid's picture, and leaves it a texture for the next vote to fill. */
void snapshot_take(grid *grid, snapshot *snapshot);
void snapshot_release(grid *grid, snapshot *snapshot);

/* Rests the tiles that differ from the snapshot by less than `threshold` grey levels. */
void settle(grid *grid, const snapshot *before, float threshold);

#endif
