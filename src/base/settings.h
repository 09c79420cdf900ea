/* Checks of the settings that stills, flow and video share. */
#ifndef BASE_SETTINGS_H
#define BASE_SETTINGS_H

#include "fragsynth.h"

fsy_status check_preset(fsy_preset preset);
fsy_status check_patch_size(int size);

#endif
