/* Turned and flipped copies of an example side by side, so that the search sees one source.
 * The unchanged copy lies at the origin, and a mask keeps patches inside their copies. */
#ifndef SYNTH_ATLAS_H
#define SYNTH_ATLAS_H

#include "synth/synth.h"

#define MAX_ATLAS_COPIES (2 * FSY_MAX_ROTATIONS)

typedef struct atlas {
    int copies, columns;
    int original_width, original_height, cell_width, cell_height, width, height;
    float turns[MAX_ATLAS_COPIES][4], origins[MAX_ATLAS_COPIES][2]; /* as in atlas.glsl */
} atlas;

atlas atlas_layout(int width, int height, int rotations, bool mirror);

gpu_texture *atlas_of_plane(gpu *gpu, const atlas *atlas, const char *label,
                            const gpu_texture *original);

/* `excluded` is the original's mask, or NULL. */
gpu_texture *atlas_of_exclusion(gpu *gpu, const atlas *atlas, const gpu_texture *excluded);

/* Turns the x and y of a pixel of the atlas into those of the original's nearest pixel. */
void atlas_to_original(const atlas *atlas, int32_t position[2]);

#endif
