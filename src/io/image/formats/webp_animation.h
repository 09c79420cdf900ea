/* The frames of an animated WebP, through libwebp. ffmpeg 5 cannot read them. */
#ifndef IO_IMAGE_FORMATS_WEBP_ANIMATION_H
#define IO_IMAGE_FORMATS_WEBP_ANIMATION_H

#include "io/base/error.h"

typedef struct webp_animation webp_animation;

webp_animation *webp_animation_open(const char *path, GError **error);
void webp_animation_free(webp_animation *animation);

/* Without pixels. It has alpha only if some frame is not opaque. */
fsy_image webp_animation_shape(webp_animation *animation);

/* Of int: how long each frame is shown, in milliseconds. */
GArray *webp_animation_durations(const webp_animation *animation);

/* Moves on to the next frame. False at the end, or where the file is damaged. */
bool webp_animation_advance(webp_animation *animation);

/* That frame whole, in an image of the animation's shape. */
void webp_animation_get(const webp_animation *animation, const fsy_image *image);

#endif
