#include "subject/backdrop.h"

#include "subject/flood.h"

#include <stdlib.h>

enum { FLOOD_ROUNDS = 3 };

#define PLAIN_SHARE 0.75f /* of the border */
/* In grey levels, or in multiples of the roughness that this share of the border keeps within. */
#define MOST_GRAIN 2.5f
#define LEAST_ROUGHNESS 0.7
#define ROUGHNESS_OF_GRAIN 1.4
#define LEAST_TOLERANCE 3.0
#define TOLERANCE_OF_GRAIN 4.0

static float measure_grain(const subject_scene *scene, const gpu_texture *steps)
{
    subject_texel *cells = subject_read_cells(scene->gpu, steps);
    int count = 0;
    for (int i = 0; cells && i < scene->columns * scene->rows; i++) {
        int x = i % scene->columns;
        if (i < scene->columns || x == 0 || x == scene->columns - 1)
            cells[count++][0] = cells[i][1];
    }
    float grain = cells ? subject_quantile(cells, count, 0, PLAIN_SHARE) : 0;
    free(cells);
    return grain;
}

static gpu_texture *subtract(const subject_scene *scene, gpu_pair plain, float grain)
{
    gpu *gpu = scene->gpu;
    gpu_texture *paths = subject_flood(gpu, plain.front, SUBJECT_DEAREST_STEP, FLOOD_ROUNDS);
    gpu_texture *backdrop = subject_acquire_cells(scene, "backdrop");
    gpu_texture *difference = subject_acquire(scene, "difference matte", GPU_R32F);
    gpu_run(gpu, &(gpu_pass){.shader = "subject/backdrop",
                             .inputs = {{"means", plain.back}, {"paths", paths}},
                             .uniforms = {{"most_roughness",
                                           {LEAST_ROUGHNESS + ROUGHNESS_OF_GRAIN * grain}}},
                             .target = backdrop,
                             .fetches = scene->columns + scene->rows});
    gpu_run(gpu,
            &(gpu_pass){.shader = "subject/difference",
                        .inputs = {{"colour", scene->colour}, {"backdrop", backdrop, GPU_LINEAR}},
                        .uniforms = {{"tolerance", {LEAST_TOLERANCE + TOLERANCE_OF_GRAIN * grain}}},
                        .target = difference});
    gpu_show_final(gpu, (gpu_view){"subject difference", difference, GPU_VIEW_HEAT, .range = {1}});
    gpu_release(gpu, &paths);
    gpu_release(gpu, &backdrop);
    return difference;
}

gpu_texture *subject_subtract_backdrop(const subject_scene *scene)
{
    gpu *gpu = scene->gpu;
    gpu_pair plain = gpu_acquire_pair(gpu, "plainness", scene->columns, scene->rows, GPU_RGBA32F);
    gpu_run(gpu, &(gpu_pass){.shader = "subject/plain",
                             .inputs = {{"colour", scene->colour, GPU_LINEAR}},
                             .target = plain.front,
                             .second_target = plain.back,
                             .fetches = 26});
    float grain = measure_grain(scene, plain.front);
    gpu_texture *difference = grain < MOST_GRAIN ? subtract(scene, plain, grain) : NULL;
    gpu_release_pair(gpu, &plain);
    return difference;
}
