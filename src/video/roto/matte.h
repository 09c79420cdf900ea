/* From the beliefs in the objects to one matte of the footage's size. */
#ifndef VIDEO_ROTO_MATTE_H
#define VIDEO_ROTO_MATTE_H

#include "video/roto/key.h"

/* Which object each pixel belongs to: see shaders/roto/claim.glsl. */
gpu_pair roto_open_claims(const subject_scene *scene);

/* Adds an object's belief, joined with that of the backward walk if `later` is active. Returns the
 * doubt in it. */
float roto_claim(const subject_scene *scene, gpu_pair *claims, int object,
                 const subject_tracker *tracker, const subject_facts *later);

/* Colour over black, and opacity. */
void roto_draw_matte(const subject_scene *scene, const gpu_texture *claims,
                     const roto_palette *palette, const gpu_texture *frame, gpu_texture *target);

#endif
