/* Specks are small islands and holes of a matte that the segmenter is unsure of. An outline would
 * ring each of them. */
#ifndef VIDEO_ROTO_SPECKS_H
#define VIDEO_ROTO_SPECKS_H

#include "subject/scene.h"

/* Replaces 8-bit probabilities with 255 in the specks and 0 elsewhere. False if out of memory. */
bool roto_find_specks(uint8_t *probabilities, int width, int height);

/* Takes them out of the labels in front. */
void roto_despeckle(const subject_scene *scene, gpu_pair *labels);

#endif
