/* Evens out the colours of a shot's keys: fsy_match_colours(). Needs no device. */
#ifndef VIDEO_KEYS_COLOURS_H
#define VIDEO_KEYS_COLOURS_H

#include "clip/inputs.h"

/* Of the clip's keys from index `first` on. Arguments are taken as already checked. */
fsy_status colours_match(const clip *clip, int first, int count, fsy_grade *grades);

#endif
