/* Footage of a wall, with and without signs on it, so that a retouch has a known truth. */
#ifndef TESTS_WALL_H
#define TESTS_WALL_H

#include "base/maths.h"
#include "fragsynth.h"

#define WALL_SIGNS 2

/* Speeds and changes are by the frame. */
typedef struct wall {
    int width, height;
    float pan[2];
    rect signs[WALL_SIGNS]; /* in frame 0; striped, the first in red and the second in blue */
    float zoom, dimming;
    float post_x, post_width, post_speed; /* it passes in front */
    float split;                          /* if not 0, the wall below this row pans the other way */
    bool is_flat;                         /* about the first sign */
    int blurred_frame, glinting_frame;    /* if not 0 */
    int channels;                         /* 0 for 3. Alpha is a ramp */
    fsy_depth depth;
    float shadow; /* if not 0, the post is a shadow that takes this share of the light */
} wall;

/* New images. `signs` has a bit for each that is on the wall. */
fsy_image wall_picture(const wall *shot, int frame, unsigned signs);
fsy_image wall_layer(const wall *shot, int frame, unsigned signs);

typedef struct wall_score {
    double miss; /* from the truth, as a share of the untouched footage's */
    int strays;  /* changed pixels that are well away from the signs, or changed alpha */
    int on_post; /* changed pixels well inside it */
} wall_score;

wall_score wall_judge(const wall *shot, int frame, unsigned signs, const fsy_image *result);

#endif
