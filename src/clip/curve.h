/* Floats are put on a transfer curve as they are read: see base/curve.h. This takes a clip's
 * results off it again. A cut-out is made from the frame as it was given.
 */
#ifndef CLIP_CURVE_H
#define CLIP_CURVE_H

#include "clip/inputs.h"

/* New textures of a frame on another curve than it was read on, or NULL if it is not linear. */
gpu_texture *clip_frame_for_matching(const clip *clip, const gpu_texture *frame, int channels);
gpu_texture *clip_frame_for_relighting(const clip *clip, const gpu_texture *frame, int channels);

/* A new texture for a result of floats, or NULL for one that needs none. Pixels that the method
 * left alone get their exact values, for which their input is read once more. */
gpu_texture *clip_decode_result(const clip *clip, int frame, int step, bool is_key,
                                clip_picture result);

/* Likewise for a retouch's layer. */
gpu_texture *clip_decode_layer(const clip *clip, clip_picture layer);

/* Adds what the inputs' floats mean to a hash. Plain floats add nothing. */
uint64_t clip_hash_lights(uint64_t hash, const fsy_video *video);

/* A new picture: the frame as it was given, with its alpha times that of `matte`. */
clip_picture clip_cut_out(const clip *clip, int frame, int step, const gpu_texture *matte);

#endif
