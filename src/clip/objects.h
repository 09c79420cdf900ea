/* Tells the objects of a drawn matte apart by their hue. A darker shade is a soft edge,
 * except in a label map, which has none. */
#ifndef CLIP_OBJECTS_H
#define CLIP_OBJECTS_H

#include "fragsynth.h"

typedef struct matte_drawing {
    int count;                         /* one more than FSY_MAX_OBJECTS if there are too many */
    float colours[FSY_MAX_OBJECTS][4]; /* RGB, each at its brightest */
    bool is_cutout;                    /* a picture, or black paint, of which only alpha counts */
    double share;                      /* of the pixels that objects cover */
} matte_drawing;

/* Of a checked picture. */
matte_drawing matte_study(const fsy_image *matte);

/* Adds the drawing's new hues to `objects`, as in fsy_video_params, and sets a bit of `shown` for
 * each that it has. False if there is no room. */
bool matte_add_objects(const matte_drawing *drawing, uint32_t objects[FSY_MAX_OBJECTS],
                       unsigned *shown);

int matte_count_objects(const uint32_t objects[FSY_MAX_OBJECTS]);

/* The one that is nearest in hue, and then in brightness. */
int matte_nearest_object(const uint32_t objects[FSY_MAX_OBJECTS], const float colour[3]);

void matte_unpack_colour(uint32_t packed, float colour[3]);
float matte_brightness(const float colour[3]);

#endif
