/* Affine models of the camera's motion and of the background's offsets. The second says where
 * hidden parts of the key must be. A model is a texture of 2 by 1, which shaders read through
 * shaders/track/affine.glsl. */
#ifndef TRACK_BACKGROUND_H
#define TRACK_BACKGROUND_H

#include "track/register.h"

void track_fit_camera(gpu *gpu, const gpu_texture *motion, const gpu_texture *subject,
                      gpu_texture *camera);

/* A new texture with each cell's mean offset (xy), the confidence in it (z) and its mismatch. */
gpu_texture *track_measure_confidence(gpu *gpu, const track_frames *frames,
                                      const gpu_texture *offsets);

/* Moves `*model` on to this frame, and fills `background` from it and those cells. */
void track_fit_background(gpu *gpu, const gpu_texture *cells, const gpu_texture *subject,
                          const gpu_texture *camera, gpu_texture **model, gpu_texture *background);

#endif
