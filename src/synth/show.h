#ifndef SYNTH_SHOW_H
#define SYNTH_SHOW_H

#include "synth/grid.h"

/* Offers the grid's pictures to the session's observer, if it has one. */
void show_grid(grid *grid, bool is_final);

#endif
