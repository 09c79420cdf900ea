/* Plain C twins of the passes in shaders/video. */
#ifndef VIDEO_PAINT_TWINS_H
#define VIDEO_PAINT_TWINS_H

#include "support/float_image.h"

/* Propagation */
pass_twin twin_edge_guide, twin_ramp, twin_prime, twin_carry, twin_warp, twin_settle, twin_render,
    twin_anchor;

/* Blending */
pass_twin twin_choose, twin_sample, twin_contrast, twin_seams, twin_restrict, twin_prolong,
    twin_residual, twin_smooth, twin_join;

/* As in alpha.glsl, by the uniform `alpha`. */
vec4 twin_premultiplied(const twin_arguments *arguments, vec4 colour);
vec4 twin_straightened(const twin_arguments *arguments, vec4 colour);

#endif
