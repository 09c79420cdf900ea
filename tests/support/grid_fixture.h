/* One grid of the engine beside its twin, both holding the same job, field, picture and usage. */
#ifndef SUPPORT_GRID_FIXTURE_H
#define SUPPORT_GRID_FIXTURE_H

#include "support/painting.h"

#define RIG_GUIDES 3

typedef struct rig {
    gpu *gpu;
    fsy_job job;
    fsy_guide guides[RIG_GUIDES];
    kept_source source;
    gpu_texture *uploads[2 * RIG_GUIDES + SYNTH_STYLE_PLANES + 1];
    int upload_count;
    synth_target target;
    synth_settings settings;
    synthesis synthesis;
    grid grid;
    twin_grid twin;
} rig;

/* The field, picture and usage start at random. Guides have at most four channels each. */
rig *rig_open(void **state, fsy_job job, grid_spec spec);
void rig_close(rig *rig);

/* Between them, these have every feature of a grid's shaders. */
typedef enum rig_kind {
    RIG_PLAIN,
    RIG_LAYERED_BLOCKS, /* mixed depths, modulation and two planes of style, at level 1 */
    RIG_MASKED_TILE,    /* without guides */
    RIG_MASKED_BLOCKS,  /* at level 1 */
    RIG_KINDS
} rig_kind;

rig *rig_of_kind(void **state, rig_kind kind);
void on_every_rig(void **state, void (*check)(rig *rig));

/* Sends the twin's field, picture and usage to the grid. */
void rig_upload(rig *rig);

fsy_image rig_field(const rig *rig);
fsy_image rig_image(const rig *rig);

void put_match(fsy_image field, spot node, spot match);

#endif
