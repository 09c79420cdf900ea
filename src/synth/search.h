/* The passes that change or measure a grid's field. */
#ifndef SYNTH_SEARCH_H
#define SYNTH_SEARCH_H

#include "synth/grid.h"

#define SEARCH_SAMPLES 7

/* A new texture with a proposed match for each node, as x | y << 16. */
gpu_texture *search_jumps(grid *grid, uint32_t seed);

/* Neighbours are `stride` nodes away. `jumps` may be NULL. */
void search_propagate(grid *grid, const gpu_texture *jumps, int stride, uint32_t seed);

void search_measure(grid *grid);

/* In proportion to the mean energy that the last propagation found. Waits for the device. */
double search_energy(grid *grid);

#endif
