#include "video/paint/silhouette.h"

#include <math.h>

/* Wide enough for a heavy line that is drawn by a free hand. */
#define BAND_UNITS 4.5
#define LEAST_BAND_PIXELS 4.5 /* a thin line, and as far as sampling and the vote reach from it */
#define MOST_DISTANCE 1.2     /* bands; the distance levels off there */

enum { RIM_FETCHES = 100 };

static double band_of(const tracker *tracker)
{
    return fmax(BAND_UNITS * paint_unit(tracker), ldexp(LEAST_BAND_PIXELS, -tracker->level));
}

paint_silhouette paint_trace_silhouette(const tracker *tracker, const gpu_texture *matte)
{
    gpu *gpu = tracker->gpu;
    int reach = (int)ceil(MOST_DISTANCE * band_of(tracker));
    gpu_texture *rows = tracker_acquire(tracker, "row distance", GPU_RG32F);
    paint_silhouette traced = {tracker_acquire(tracker, "silhouette", GPU_R32F),
                               tracker_acquire(tracker, "mask guide", GPU_R8)};
    gpu_run(gpu, &(gpu_pass){.shader = "paint/row_distance",
                             .inputs = {{"matte", matte}},
                             .uniforms = {{"reach", {reach}}},
                             .target = rows,
                             .fetches = 2 * reach});
    gpu_run(gpu, &(gpu_pass){.shader = "paint/silhouette",
                             .inputs = {{"rows", rows}},
                             .uniforms = {{"reach", {reach}},
                                          {"band", {band_of(tracker)}},
                                          {"most_distance", {MOST_DISTANCE}}},
                             .target = traced.distance,
                             .second_target = traced.guide,
                             .fetches = 2 * reach});
    gpu_release(gpu, &rows);
    return traced;
}

void paint_find_rim(const tracker *tracker, const gpu_texture *distance, const gpu_texture *paint,
                    gpu_texture *rim)
{
    gpu_run(tracker->gpu, &(gpu_pass){.shader = "paint/rim",
                                      .inputs = {{"silhouette", distance, GPU_LINEAR},
                                                 {"paint", paint, GPU_LINEAR}},
                                      .uniforms = {{"band", {band_of(tracker)}}},
                                      .target = rim,
                                      .fetches = RIM_FETCHES});
    gpu_show_final(tracker->gpu, (gpu_view){"rim", rim, GPU_VIEW_COLOUR, 1});
}

paint_widened paint_widen(const tracker *tracker, const gpu_texture *offsets,
                          const gpu_texture *distance, const gpu_texture *confidence)
{
    paint_widened widened = {tracker_acquire(tracker, "widened offsets", GPU_RGBA32F),
                             tracker_acquire(tracker, "widened motion", GPU_RGBA32F)};
    gpu_run(tracker->gpu, &(gpu_pass){.shader = "paint/widen",
                                      .inputs = {{"offsets", offsets},
                                                 {"motion", tracker->motion},
                                                 {"confidence", confidence},
                                                 {"silhouette", distance, GPU_LINEAR}},
                                      .uniforms = {{"band", {band_of(tracker)}}},
                                      .target = widened.offsets,
                                      .second_target = widened.motion});
    gpu_show_final(tracker->gpu, (gpu_view){"widened motion", widened.motion, GPU_VIEW_FLOW});
    return widened;
}
