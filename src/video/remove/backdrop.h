/* The background behind whatever moves in front of it: see shaders/remove/backdrop.glsl. */
#ifndef VIDEO_REMOVE_BACKDROP_H
#define VIDEO_REMOVE_BACKDROP_H

#include "video/remove/step.h"

/* After the step's picture is made. */
void remove_update_backdrop(const walk_step *at);

#endif
