/* The motion that most of the picture shares, which says where hidden parts of the key must be.
 * A fit is a texture of 2 by 1: see shaders/track/affine.glsl. */
#ifndef TRACK_BACKGROUND_H
#define TRACK_BACKGROUND_H

#include "track/register.h"

void track_fit_camera(gpu *gpu, const gpu_texture *motion, const gpu_texture *subject,
                      gpu_texture *camera);

/* A new texture of cells: see shaders/track/confidence.glsl. */
gpu_texture *track_measure_confidence(gpu *gpu, const track_frames *frames,
                                      const gpu_texture *offsets);

/* Moves `*model` on to this frame, and fills `background` from it and the sure cells. */
void track_fit_background(gpu *gpu, const gpu_texture *cells, const gpu_texture *subject,
                          const gpu_texture *camera, gpu_texture **model, gpu_texture *background);

#endif
