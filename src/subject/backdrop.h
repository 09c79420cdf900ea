/* A plain backdrop, such as a studio's wall: whatever differs from it stands before it. */
#ifndef SUBJECT_BACKDROP_H
#define SUBJECT_BACKDROP_H

#include "subject/scene.h"

/* A new texture of the scene's size: see shaders/subject/difference.glsl. NULL unless the top and
 * sides of the scene's frame are mostly plain. */
gpu_texture *subject_subtract_backdrop(const subject_scene *scene);

#endif
