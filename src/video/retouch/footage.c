#include "video/retouch/footage.h"

enum {
    SHUTTERS = 9,
    SHUTTER_SAMPLES = 32, /* rows of them, as in shutter.glsl */
    GRAIN_BLOCKS = 8,     /* each way */
    BLUR_FETCHES = 360,
    GRAIN_FETCHES = 1050,
};

void retouch_measure_blur(retouch_region *region, gpu_pair view, const gpu_texture *last_mesh)
{
    gpu *gpu = region->gpu;
    gpu_texture *sharp = region->surface.mesh;
    gpu_texture *errors = gpu_acquire(gpu, "blur errors", SHUTTERS, SHUTTER_SAMPLES, GPU_R32F);
    gpu_texture *shutter = gpu_acquire(gpu, "shutter", 1, 1, GPU_R32F);
    region->surface.mesh = gpu_acquire_like(gpu, "mesh", sharp, sharp->format);
    gpu_run(gpu, &(gpu_pass){.shader = "retouch/blur_errors",
                             .inputs = {{"rectified", view.front, GPU_LINEAR},
                                        {"slips", view.back},
                                        {"key_colour", region->tracker.key_colour, GPU_LINEAR},
                                        {"visibility", region->surface.visibility}},
                             .uniforms = {{"shutter_count", {SHUTTERS}}},
                             .target = errors,
                             .fetches = BLUR_FETCHES});
    gpu_run(gpu, &(gpu_pass){.shader = "retouch/choose_shutter",
                             .inputs = {{"errors", errors}},
                             .uniforms = {{"shutter_count", {SHUTTERS}}},
                             .target = shutter});
    gpu_run(gpu,
            &(gpu_pass){.shader = "retouch/smear_mesh",
                        .inputs = {{"mesh", sharp}, {"last_mesh", last_mesh}, {"shutter", shutter}},
                        .target = region->surface.mesh});
    gpu_release(gpu, &errors);
    gpu_release(gpu, &shutter);
    gpu_release(gpu, &sharp);
}

void retouch_measure_grain(const retouch_region *region, gpu_pair view, clip_picture footage)
{
    gpu *gpu = region->gpu;
    gpu_texture *blocks =
        gpu_acquire(gpu, "grain of blocks", GRAIN_BLOCKS, GRAIN_BLOCKS, GPU_RG32F);
    gpu_run(gpu, &(gpu_pass){.shader = "retouch/measure_grain",
                             .inputs = {{"footage", footage.texture},
                                        {"mesh", region->surface.mesh, GPU_LINEAR},
                                        {"rectified", view.front},
                                        {"key_colour", region->tracker.key_colour}},
                             .uniforms = {retouch_window_uniform("key_window", region->key_window),
                                          {"channels", {footage.channels}},
                                          {"blocks", {GRAIN_BLOCKS}}},
                             .target = blocks,
                             .fetches = GRAIN_FETCHES});
    gpu_run(gpu, &(gpu_pass){.shader = "retouch/pool_grain",
                             .inputs = {{"deviations", blocks}},
                             .target = region->grain});
    gpu_release(gpu, &blocks);
}
