/* The passes that change or measure a grid's field. */
#ifndef SYNTH_SEARCH_H
#define SYNTH_SEARCH_H

#include "synth/lookup.h"

/* How many random matches a node ranks: at_no_error + per_error * its error, within bounds. */
typedef struct sample_rule {
    double least, most, at_no_error, per_error;
    double four_tap_error; /* with a lookup table, a node with more ranks them by four taps */
} sample_rule;

/* All nodes take the least until the synthesis has a mean_energy. */
sample_rule search_sample_rule(const grid *grid, bool looks_up);

/* As `nudging` and `crowding` in propagate.glsl. Only a grid that adapts has them. */
typedef struct move_rule {
    double nudge_error, retry_share, crowded_use, crowd_margin;
} move_rule;

move_rule search_move_rule(const grid *grid);

/* A new texture with a proposed match for each node, as x | y << 16. `lookup` may be NULL. */
gpu_texture *search_jumps(grid *grid, const lookup *lookup, uint32_t seed);

/* Neighbours are `stride` nodes away. `jumps` may be NULL. */
void search_propagate(grid *grid, const gpu_texture *jumps, int stride, uint32_t seed);

void search_measure(grid *grid);

/* The mean energy that the last propagation found. Waits for the device. */
double search_energy(grid *grid);

#endif
