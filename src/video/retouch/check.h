/* Looks for the edit in a key. Refuses only if no key at all has one. */
#ifndef VIDEO_RETOUCH_CHECK_H
#define VIDEO_RETOUCH_CHECK_H

#include "clip/input_check.h"

fsy_status retouch_check_key(fsy_input_check *check, const clip_given_key *key);

fsy_status fix_check_key(fsy_input_check *check, const clip_given_key *key);

#endif
