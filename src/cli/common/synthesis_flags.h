#ifndef CLI_COMMON_SYNTHESIS_FLAGS_H
#define CLI_COMMON_SYNTHESIS_FLAGS_H

#include "cli/common/flags.h"

#define PRESET_CHOICES "default|fast|best"

/* -preset, -patchsize, -uniformity, -seed and the rest. The group's struct is an fsy_params. */
extern const flag synthesis_flags[];

#endif
