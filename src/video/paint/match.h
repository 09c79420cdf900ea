/* Runs PatchMatch from coarse to fine between the guides of a frame and those of the key. */
#ifndef VIDEO_PAINT_MATCH_H
#define VIDEO_PAINT_MATCH_H

#include "video/paint/source.h"

/* A new field of the nodes' size, whose matches are points of the source. The last two textures are
 * as in synth_target. */
gpu_texture *paint_match(const paint_source *source, const paint_guides *guides, int frame,
                         const gpu_texture *start_field, const gpu_texture *open_levels);

/* In nodes. */
int paint_patch_radius(const paint_source *source);

#endif
