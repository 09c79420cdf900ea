/* Footage whose truth is known: a textured disc that crosses a panning, textured background. */
#ifndef SUPPORT_SCENE_H
#define SUPPORT_SCENE_H

#include "fragsynth.h"

typedef struct scene {
    int width, height;
    uint32_t seed;          /* another gives another shot */
    float pan[2], glide[2]; /* of the background and the disc, in pixels a frame */
    float radius;           /* the disc starts at the centre */
} scene;

typedef enum scene_look {
    SCENE_FILMED,
    SCENE_PAINTED,   /* strokes that stick to the surfaces, and cannot be told from their colour */
    SCENE_REPAINTED, /* other strokes and colours */
} scene_look;

/* New images, for fsy_image_free(). With 2 or 4 channels, only the disc is opaque. */
fsy_image scene_picture(const scene *shot, scene_look look, int frame, int channels,
                        fsy_depth depth);
fsy_image scene_mask(const scene *shot, int frame);
fsy_image scene_flow(const scene *shot, int from, int to);

/* SCENE_FILMED in 8-bit RGB. */
fsy_image scene_film(const scene *shot, int frame);
/* Changes `frame` in place, and returns it. */
fsy_image scene_expose(fsy_image frame, float gain, float lift);

/* From the disc's rim, in pixels; negative inside. */
float scene_distance(const scene *shot, int frame, int x, int y);

#endif
