/* Keeps track of how much each source patch is used, which the uniformity puts a price on. */
#ifndef SYNTH_USAGE_H
#define SYNTH_USAGE_H

#include "synth/grid.h"

/* A search needs these around it, inside grid_open() and grid_close(). */
void usage_open(grid *grid);
void usage_close(grid *grid);

/* Counts the field's matches, blurs the counts and mixes them into the usage so far. */
void usage_update(grid *grid);

/* The two forms of counting. The host is many times quicker than a software renderer's points. */
void usage_count_on_device(grid *grid);
void usage_count_on_host(grid *grid);

/* What one node adds to the use of its own match. */
double usage_of_one_node(const grid *grid);

#endif
