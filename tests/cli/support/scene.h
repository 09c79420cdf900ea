/* Tiny inputs for still jobs. */
#ifndef TESTS_SCENE_H
#define TESTS_SCENE_H

#include "cli/support/cli.h"

#define SCENE_SIDE 20
#define SCENE_JOB "-style style.png -guide source.png target.png"

/* Writes style.png, source.png and target.png, all noise: every patch is as good as another, so
 * the result shows any change of settings. */
void write_noise_scene(void);

/* The middle of an image, without `margin` pixels on each side. */
fsy_image cropped(fsy_image image, int margin);

#endif
