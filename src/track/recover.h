/* The motion that most of the picture shares, which says where hidden parts of the key must be.
 * A fit is a texture of 2 by 1: see shaders/track/affine.glsl. */
#ifndef TRACK_RECOVER_H
#define TRACK_RECOVER_H

#include "track/register.h"

void track_fit_camera(gpu *gpu, const gpu_texture *motion, gpu_texture *camera);

/* Moves `*model` on to this frame, and fills `background` from it and the sure offsets. */
void track_recover(gpu *gpu, const track_frames *frames, const gpu_texture *offsets,
                   const gpu_texture *camera, gpu_texture **model, gpu_texture *background);

#endif
