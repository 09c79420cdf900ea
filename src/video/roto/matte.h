/* From the objects' probabilities to one matte of the footage's size. */
#ifndef VIDEO_ROTO_MATTE_H
#define VIDEO_ROTO_MATTE_H

#include "video/roto/key.h"

/* In the scene's pixels: how far the shaders look for a boundary, and for the colours on its two
 * sides. A test holds theirs equal. */
enum { ROTO_BOUNDARY_RADIUS = 2, ROTO_WINDOW_RADIUS = 3 };

/* New textures for each pixel's likeliest object: see shaders/roto/assign.glsl. */
gpu_pair roto_start_labels(const subject_scene *scene);

/* What one walk knows of an object. */
typedef struct roto_estimate {
    const gpu_texture *probability;
    const subject_facts *facts;
} roto_estimate;

/* Adds an object's probability, joined with that of the backward walk if `later` is active. Returns
 * the doubt in it. */
float roto_assign(const subject_scene *scene, gpu_pair *labels, int object, roto_estimate own,
                  roto_estimate later, const fsy_video_params *params);

/* Colour over black, and opacity. */
void roto_draw_matte(const subject_scene *scene, const gpu_texture *labels,
                     const roto_palette *palette, const gpu_texture *frame, gpu_texture *target);

#endif
