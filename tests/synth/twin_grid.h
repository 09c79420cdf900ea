/* What the twins of the searches need of a grid and its error. */
#ifndef SYNTH_TWIN_GRID_H
#define SYNTH_TWIN_GRID_H

#include "synth/twins.h"

int twin_step_of(const twin_grid *grid);
int twin_margin_of(const twin_grid *grid);
spot twin_source_size(const twin_grid *grid);
spot twin_moved_inside(const twin_grid *grid, spot match);
spot twin_proposed_by(const twin_grid *grid, spot node, int across, int down);
double twin_tap_error(const twin_grid *grid, spot node, spot at, bool with_style);
double twin_tap_credit(const twin_grid *grid, spot node, spot from, spot to);
bool twin_has_style(const twin_grid *grid, spot node, int across, int down);
double twin_credited_error(const twin_grid *grid, spot node, spot own, spot match);
bool twin_is_same(spot a, spot b);

#endif
