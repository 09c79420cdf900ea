/* The passes that change or measure a grid's field. */
#ifndef SYNTH_SEARCH_H
#define SYNTH_SEARCH_H

#include "synth/grid.h"

/* A node is hard where its error is some times the mean energy. Few are, as at the edges of a
 * guide, but they hold most of what is left to gain, and their good matches are rare. */
#define SEARCH_SAMPLES 3
#define SEARCH_HARD_SAMPLES 12
#define SEARCH_HARD_RATIO 2.0

/* A new texture with a proposed match for each node, as x | y << 16. No node is hard until
 * the synthesis has a mean_energy. */
gpu_texture *search_jumps(grid *grid, uint32_t seed);

/* Neighbours are `stride` nodes away. `jumps` may be NULL. */
void search_propagate(grid *grid, const gpu_texture *jumps, int stride, uint32_t seed);

void search_measure(grid *grid);

/* The mean energy that the last propagation found. Waits for the device. */
double search_energy(grid *grid);

#endif
