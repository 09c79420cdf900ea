/* Plain C twins of the filter passes. Each takes an image of any depth and returns a new one of
 * floats, for fsy_image_free(). `has_alpha` says that the last channel weights the others. */
#ifndef FILTER_TWINS_H
#define FILTER_TWINS_H

#include "fragsynth.h"

fsy_image reference_resize(const fsy_image *image, bool has_alpha, int width, int height);
fsy_image reference_gaussian(const fsy_image *image, bool has_alpha, double sigma);
fsy_image reference_rotate(const fsy_image *image, bool has_alpha, double degrees);
fsy_image reference_sobel(const fsy_image *image, bool has_alpha);
fsy_image reference_luma(const fsy_image *rgb);
fsy_image reference_match_histogram(const fsy_image *image, const fsy_image *reference);

/* `image` holds floats. */
fsy_image reference_convolve(const fsy_image *image, const fsy_step *layer);

#endif
