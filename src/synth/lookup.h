/* The lookup table, which finds source patches like a node's without a blind search. The host's
 * side of shaders/synth/lookup.glsl. */
#ifndef SYNTH_LOOKUP_H
#define SYNTH_LOOKUP_H

#include "synth/grid.h"

typedef struct lookup {
    gpu_texture *table;
    double error; /* a node with more asks the table; 0 while it is empty */
    uint32_t seed;
    float projection[4 * MAX_PACKED_CHANNELS]; /* by the byte offset of a guide channel */
} lookup;

/* An empty table, which the caller releases. */
lookup lookup_acquire(gpu *gpu);

/* Draws a new key, and files samples of the grid's source under it. Patches that differ by well
 * under `error` mostly get the same key. */
void lookup_fill(grid *grid, lookup *lookup, double error, uint32_t seed, bool on_host);

#endif
