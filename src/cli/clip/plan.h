/* Splits a clip at its cuts and keys into stretches, and says what each frame depends on. */
#ifndef CLI_CLIP_PLAN_H
#define CLI_CLIP_PLAN_H

#include "cli/clip/input/inputs.h"

typedef struct planned_stretch {
    fsy_stretch stretch; /* its wanted frames are those that it writes, and no other stretch */
    range missing;       /* the span of those still to be written */
} planned_stretch;

/* Ascending, and for g_array_unref(). Refuses a shot that has wanted frames but no key. */
GArray *plan_stretches(const clip_inputs *clip, GError **error);

/* The steps that it takes to write the missing frames. */
int planned_steps(const planned_stretch *planned);

static inline bool is_walked_both_ways(const fsy_stretch *stretch)
{
    return stretch->end_is_key || (stretch->is_keyless && !stretch->is_blank);
}

/* The fingerprint of all that the stretch is made from. If `frames` is not NULL, it gets that of
 * each wanted frame, from the first. See fsy_method_look_ahead(). */
uint64_t stretch_fingerprint(const fsy_stretch *stretch, const clip_inputs *clip, uint64_t settings,
                             int look_ahead, uint64_t *frames);

#endif
