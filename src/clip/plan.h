/* Splits a clip at its cuts, stops and keys into stretches. Needs no device. */
#ifndef CLIP_PLAN_H
#define CLIP_PLAN_H

#include "fragsynth.h"

int clip_keys_up_to(const fsy_clip *plan, int frame); /* how many, with any at `frame` */
bool clip_has_key(const fsy_clip *plan, int frame);

/* As fsy_plan_stretch(), into a stretch that has its defaults. */
fsy_status clip_plan_stretch(const fsy_clip *plan, bool needs_keys, int frame,
                             fsy_stretch *stretch);

#endif
