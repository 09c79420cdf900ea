/* One table of the fields of fsy_video_params: their defaults, ranges and stored ids. */
#ifndef CLIP_SETTINGS_H
#define CLIP_SETTINGS_H

#include "fragsynth.h"

/* Groups of settings that only some methods read. All of them read the others. */
typedef enum clip_setting_group {
    CLIP_SEARCH_SETTINGS = 1 << 0, /* the weights, the uniformity and the patch size */
    CLIP_LIGHT_SETTINGS = 1 << 1,
    CLIP_CAMERA_SETTINGS = 1 << 2,
    CLIP_MATTE_SETTINGS = 1 << 3,
    CLIP_DEFLICKER_SETTINGS = 1 << 4,
    CLIP_HOLE_SETTINGS = 1 << 5,
    CLIP_HOLD_SETTINGS = 1 << 6,
    CLIP_LAYER_SETTINGS = 1 << 7,
} clip_setting_group;

#define CLIP_COLOUR_WEIGHT 12.0f /* by default */

fsy_status clip_check_settings(const fsy_video_params *params);

/* The offset of the first setting that is not at its default, and in none of `groups`, or -1. */
int clip_find_idle_setting(const fsy_video_params *params, unsigned groups);

#endif
