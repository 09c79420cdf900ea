/* Checks the masks that were drawn to be traced. Any picture can be a clean plate. */
#ifndef VIDEO_REMOVE_CHECK_H
#define VIDEO_REMOVE_CHECK_H

#include "clip/input_check.h"

fsy_status remove_check_key(fsy_input_check *check, const clip_given_key *key);

#endif
