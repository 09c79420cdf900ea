/* Notes a key that was saved to be painted on and never was, or is blank. The user may mean a
 * fade to either, so neither is an error. */
#ifndef VIDEO_PAINT_CHECK_H
#define VIDEO_PAINT_CHECK_H

#include "clip/input_check.h"

fsy_status paint_check_key(fsy_input_check *check, const clip_given_key *key);

#endif
