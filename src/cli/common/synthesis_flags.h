#ifndef CLI_COMMON_SYNTHESIS_FLAGS_H
#define CLI_COMMON_SYNTHESIS_FLAGS_H

#include "cli/common/flags.h"

/* The rows of -rotations and -mirror, for a table over an fsy_job or an fsy_recipe. */
// clang-format off
#define COPY_FLAGS(type) \
    {"rotations", "N", "Uses the example at N evenly spaced angles []", flag_int, \
     offsetof(type, rotations), 1, FSY_MAX_ROTATIONS}, \
    {"mirror", NULL, "Uses the example flipped too", flag_switch, offsetof(type, mirror)}
// clang-format on

/* -preset, -patchsize, -uniformity, -seed and the rest. The group's struct is an fsy_params. */
extern const flag synthesis_flags[];

#endif
