/* Collects the objects of the drawn mattes, and refuses mattes that have no outline. */
#ifndef VIDEO_ROTO_CHECK_H
#define VIDEO_ROTO_CHECK_H

#include "clip/input_check.h"

fsy_status roto_check_key(fsy_input_check *check, const clip_given_key *key);

#endif
