/* Plain twins of the passes on a grid. They read a job's own pictures, and know nothing of packing
 * or pyramids. Without guides they hold at level 0 only, as the engine averages coarser ones. */
#ifndef SYNTH_TWINS_H
#define SYNTH_TWINS_H

#include "support/pixels.h"
#include "synth/search.h"
#include "synth/usage.h"

#define QUILT_TRIES 192

typedef struct spot {
    int x, y;
} spot;

/* The job's masks have one channel, and are black or white. */
typedef struct twin_grid {
    const fsy_job *job;
    grid_spec spec;
    fsy_image field; /* x, y, error and energy */
    fsy_image image;
    fsy_image usage; /* optional */
    int usage_shift;
    double coherence; /* as in synth_level_plan */
} twin_grid;

/* A match that a pass may choose. */
typedef struct candidate {
    spot match;
    double error, cost;
} candidate;

typedef struct candidates {
    candidate list[QUILT_TRIES];
    int count;
    bool is_unsure; /* a radius lay so near a whole number that a driver may round it either way */
} candidates;

spot twin_match(fsy_image field, spot node);
int twin_radius(const twin_grid *grid);
spot twin_neighbour(const twin_grid *grid, spot node, int across, int down);

/* Whether a match lies inside the source, and its patch is clear of the source mask. */
bool twin_is_allowed(const twin_grid *grid, spot match);
/* `match` moved inside the source, or `otherwise` if it is barred there. */
spot twin_allowed_or(const twin_grid *grid, spot match, spot otherwise);
bool twin_is_marked(const twin_grid *grid, spot node);
bool twin_is_needed(const twin_grid *grid, spot node);

double twin_patch_error(const twin_grid *grid, spot node, spot match);
double twin_vote(const twin_grid *grid, spot node, int channel, fsy_vote mode);
/* The same from the chequerboard of voters that holds the node itself. */
double twin_sparse_vote(const twin_grid *grid, spot node, int channel, fsy_vote mode);

/* With `borrows`, as with a lookup table that is empty. */
candidates twin_random_search(const twin_grid *grid, spot node, uint32_t seed, sample_rule rule,
                              bool borrows);

/* The own match comes first. `jump` may be NULL. */
candidates twin_propagate(const twin_grid *grid, spot node, const spot *jump, int stride,
                          uint32_t seed, own_use brought, move_rule rule);

/* Of the tries, those with the fewest barred nodes. `blocks` holds the choices before this one. */
candidates twin_quilt(const twin_grid *grid, fsy_image blocks, spot block, int side, uint32_t seed);

#endif
