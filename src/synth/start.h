/* The field that a grid's search starts from. */
#ifndef SYNTH_START_H
#define SYNTH_START_H

#include "synth/grid.h"

/* Carries over `old`, whose nodes and source have those log2 spacings; or else starts afresh. */
void grid_start_field(grid *grid, const gpu_texture *old, int old_node_shift, int old_level);

/* A new texture with the match of the first node of each block of `block_side` nodes a side. */
gpu_texture *grid_quilt(grid *grid, int block_side, uint32_t seed);

#endif
