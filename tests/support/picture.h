/* Small pictures for tests. Each lasts until free_pictures(), the group's teardown. */
#ifndef SUPPORT_PICTURE_H
#define SUPPORT_PICTURE_H

#include "base/image.h"
#include "base/maths.h"
#include "support/device.h"
#include "support/pixels.h"

fsy_image picture_blank(int width, int height, int channels, fsy_depth depth);
fsy_image picture_noise(int width, int height, int channels, fsy_depth depth, uint32_t seed);
/* 8-bit RGB: clouds with fine grain, and a position guide with x in red and y in green. */
fsy_image picture_clouds(int width, int height, uint32_t seed);
fsy_image picture_ramps(int width, int height);
fsy_image picture_mask(int width, int height, rect white);

fsy_image picture_part(fsy_image image, rect part);
fsy_image picture_at_depth(fsy_image image, fsy_depth depth);
fsy_image picture_of_texture(gpu *gpu, const gpu_texture *texture);

/* Takes over an image that the library allocated. */
fsy_image picture_keep(fsy_image image);
int free_pictures(void **state);

void picture_fill(fsy_image image, rect part, float value);
bool pictures_equal(fsy_image image, fsy_image other);

/* In grey levels: the mean difference, and the mean step from a pixel to the next. */
double picture_distance(fsy_image image, fsy_image other);
double picture_step(fsy_image image, int across, int down);
double picture_detail(fsy_image image);

/* The step across a tile's border, against the strongest between other rows or columns. */
double picture_seam(fsy_image tile);

/* A seeded number from `low` to `high`, inclusive. */
int draw_between(uint32_t *state, int low, int high);

#define assert_between(value, low, high) assert_between_at(value, low, high, __FILE__, __LINE__)
#define assert_near(value, expected, tolerance)                                                    \
    assert_between(value, (expected) - (tolerance), (expected) + (tolerance))
void assert_between_at(double value, double low, double high, const char *file, int line);

/* Asserts the same size, and that no sample of `expected` is off by more than `tolerance`. */
void assert_pictures_agree(fsy_image image, fsy_image expected, double tolerance);

#endif
