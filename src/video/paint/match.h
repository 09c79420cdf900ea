/* Runs PatchMatch between the guides of a frame and those of the key. */
#ifndef VIDEO_PAINT_MATCH_H
#define VIDEO_PAINT_MATCH_H

#include "synth/synth.h"
#include "video/paint/guides.h"

/* The key's side. It is packed at the first match, since only a step finds the key's layers. */
typedef struct paint_source {
    const clip *clip;
    const tracker *tracker;
    const clip_key *key;
    synth_plane strokes;
    paint_guides guides; /* released once they are packed */
    int extra_channels[FSY_MAX_EXTRA_GUIDES];
    synth_source *packed;
} paint_source;

/* A new field. `target` has its size, its start and the tiles that rest. */
gpu_texture *paint_match(paint_source *source, paint_guides guides, synth_target target, int frame);
void paint_source_release(paint_source *source);

int paint_patch_size(const paint_source *source);
uint32_t paint_seed(const paint_source *source, int frame);

#endif
