/* One grid of the engine beside its twin, both holding the same job, field, picture and usage. */
#ifndef SUPPORT_GRID_FIXTURE_H
#define SUPPORT_GRID_FIXTURE_H

#include "support/painting.h"

#define FIXTURE_GUIDES 3

typedef struct grid_fixture {
    gpu *gpu;
    fsy_job job;
    fsy_guide guides[FIXTURE_GUIDES];
    kept_source source;
    gpu_texture *uploads[2 * FIXTURE_GUIDES + SYNTH_STYLE_PLANES + 1];
    int upload_count;
    synth_target target;
    synth_settings settings;
    synthesis synthesis;
    grid grid;
    twin_grid twin;
} grid_fixture;

/* The field, picture and usage start at random. Guides have at most four channels each. */
grid_fixture *fixture_open(void **state, fsy_job job, grid_spec spec);
void fixture_close(grid_fixture *grid_fixture);

/* Between them, these have every feature of a grid's shaders. */
typedef enum fixture_kind {
    FIXTURE_PLAIN,
    FIXTURE_LAYERED_BLOCKS, /* mixed depths, modulation and two planes of style, at level 1 */
    FIXTURE_MASKED_TILE,    /* without guides */
    FIXTURE_MASKED_BLOCKS,  /* at level 1 */
    FIXTURE_KINDS
} fixture_kind;

grid_fixture *fixture_of_kind(void **state, fixture_kind kind);
void on_every_fixture(void **state, void (*check)(grid_fixture *grid_fixture));

/* Sends the twin's field, picture and usage to the grid. */
void fixture_upload(grid_fixture *grid_fixture);

fsy_image fixture_field(const grid_fixture *grid_fixture);
fsy_image fixture_image(const grid_fixture *grid_fixture);

/* What search_jumps() made, as a field of x and y. */
fsy_image read_jumps(gpu *gpu, const gpu_texture *texture);

void put_match(fsy_image field, spot node, spot match);

#endif
