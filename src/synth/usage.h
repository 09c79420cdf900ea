/* Keeps track of how much each source patch is used, which the uniformity puts a price on. */
#ifndef SYNTH_USAGE_H
#define SYNTH_USAGE_H

#include "synth/grid.h"

/* A search needs these around it, inside grid_open() and grid_close(). */
void usage_open(grid *grid);
void usage_close(grid *grid);

/* Counts the field's matches, blurs the counts and mixes them into the usage so far. */
void usage_update(grid *grid);

/* The first of those steps, into the front of the counts. */
void usage_count(grid *grid, bool on_host);

/* What one node is taken to add to the use of its own match. That fades to 0 over `reach` pixels.
 */
typedef struct own_use {
    double amount, reach;
} own_use;

own_use usage_of_one_node(const grid *grid);

#endif
