/* Splits a clip at its cuts and keys into pieces that depend on nothing outside themselves. */
#ifndef CLI_CLIP_PLAN_H
#define CLI_CLIP_PLAN_H

#include "cli/clip/input/inputs.h"

typedef struct piece {
    int key, end; /* as in fsy_stretch */
    bool end_is_key;
    range owned;   /* the wanted frames that this piece writes, and no other */
    range missing; /* the span of those still to be written */
    uint64_t fingerprint;
} piece;

/* Ascending, and for g_array_unref(). Refuses a shot that has wanted frames but no key. */
GArray *plan_pieces(const clip *clip, GError **error);

/* The stretch that writes `frames` of the piece. */
fsy_stretch piece_stretch(const piece *piece, range frames);

/* Fills in the fingerprint of all that each owned frame is made from; fingerprints[0] is the
 * first's. Returns that of the whole piece. */
uint64_t piece_fingerprints(const piece *piece, const clip *clip, uint64_t settings,
                            uint64_t *fingerprints);

#endif
