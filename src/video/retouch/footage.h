/* Measures what the camera did to a region's surface, so that the edit can take it on: the motion
 * blur beyond the key's own, and the grain. */
#ifndef VIDEO_RETOUCH_FOOTAGE_H
#define VIDEO_RETOUCH_FOOTAGE_H

#include "video/retouch/region.h"

/* `view` holds the two outputs of shaders/retouch/rectify.glsl. */
void retouch_measure_blur(retouch_region *region, gpu_pair view, const gpu_texture *last_mesh);
void retouch_measure_grain(const retouch_region *region, gpu_pair view, clip_picture footage);

#endif
