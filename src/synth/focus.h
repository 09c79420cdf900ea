/* Spends the later rounds of a guided job on the tiles where they still pay. */
#ifndef SYNTH_FOCUS_H
#define SYNTH_FOCUS_H

#include "synth/grid.h"

/* Start from {0}. */
typedef struct focus {
    gpu_texture *record; /* see focus.glsl */
    int updates;
} focus;

/* Has the grid's passes cover all tiles: before the first round, and for the last vote. */
void focus_widen(grid *grid, focus *focus);

/* Right after a search, chooses the tiles of the next one. A tile is always among them if its
 * nodes' errors change by `full_gain` a search. Votes skip those that rest before and after. */
void focus_narrow(grid *grid, focus *focus, double full_gain);

void focus_release(grid *grid, focus *focus);

#endif
