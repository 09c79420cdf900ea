/* Tiny footage for tests of the video command: a textured scene that slides one pixel a frame. */
#ifndef TESTS_SHOT_H
#define TESTS_SHOT_H

#include "cli/support/cli.h"

#define SHOT_WIDTH 48
#define SHOT_HEIGHT 32

/* Scenes with different numbers have nothing in common. */
fsy_image shot_frame(int scene, int time);

/* The frame in other colours, which is also what a perfect result looks like. */
fsy_image shot_painting(int scene, int time);

/* The same view with `scale` times as many pixels each way. */
fsy_image shot_painting_scaled(int scene, int time, double scale);

/* An RGB frame's worth of one colour, from 0xRRGGBB. */
fsy_image shot_flat(uint32_t colour);

/* Writes frames `first` to `last`, whose time is their number, by a pattern such as "a/%d.png". */
void shot_write(const char *pattern, int scene, int first, int last);

/* `pattern` with the number in it. */
const char *shot_path(const char *pattern, int number);

/* Asserts that the folder's frames 0 to `last`, named 000.png and on, are like the painting's. */
void shot_assert_painted(const char *folder, int last);

/* Asserts that two folders hold the same names with the same bytes. */
void shot_assert_same_folders(const char *folder, const char *other);

#endif
