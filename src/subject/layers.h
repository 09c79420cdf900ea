/* Splits a frame's flow into two layers: the motion of an object, and that of its background. */
#ifndef SUBJECT_LAYERS_H
#define SUBJECT_LAYERS_H

#include "subject/facts.h"

/* `probability` is the last frame's. Updates the object's velocity, and returns the part of the
 * scene where it may now be. Fills two textures of cells: `layers` with the motion of the
 * background (xy) and of the object (zw), and `camera_motion` with the camera's (xy) and the
 * object's share of the cells around (z). */
rect subject_find_layers(const subject_scene *scene, const gpu_texture *probability,
                         subject_facts *facts, gpu_texture *layers, gpu_texture *camera_motion);

#endif
