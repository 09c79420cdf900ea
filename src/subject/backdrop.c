#include "subject/backdrop.h"

#include "subject/cells.h"
#include "subject/geodesic.h"

#include <math.h>
#include <stdlib.h>

enum { GEODESIC_ROUNDS = 3 };

#define PLAIN_SHARE 0.7f /* of the border */
#define ALL_PLAIN_SHARE 0.85f
#define CLUTTER 1.5 /* times the roughness of a plain cell */
/* The grain is the roughness that PLAIN_SHARE of the border keeps within. These are in grey levels,
 * or in multiples of the grain. */
#define MOST_GRAIN 2.5f
#define LEAST_ROUGHNESS 0.7
#define ROUGHNESS_OF_GRAIN 1.4
#define LEAST_TOLERANCE 3.0
#define TOLERANCE_OF_GRAIN 4.0

static double most_roughness(float grain)
{
    return LEAST_ROUGHNESS + ROUGHNESS_OF_GRAIN * grain;
}

static subject_plainness classify_border(const subject_scene *scene, subject_texel *cells,
                                         float *grain)
{
    float roughest[2] = {0}; /* on the left and the right */
    int count = 0;
    for (int i = 0; i < scene->columns * scene->rows; i++) {
        int x = i % scene->columns;
        bool is_side = x == 0 || x == scene->columns - 1;
        if (is_side)
            roughest[x > 0] = fmaxf(roughest[x > 0], cells[i][1]);
        if (is_side || i < scene->columns)
            cells[count++][0] = cells[i][1];
    }
    *grain = subject_quantile(cells, count, 0, PLAIN_SHARE);
    if (!(*grain < MOST_GRAIN))
        return SUBJECT_NOT_PLAIN;
    float worst =
        fmaxf(fminf(roughest[0], roughest[1]), subject_quantile(cells, count, 0, ALL_PLAIN_SHARE));
    return worst < CLUTTER * most_roughness(*grain) ? SUBJECT_ALL_PLAIN : SUBJECT_PARTLY_PLAIN;
}

static gpu_texture *subtract(const subject_scene *scene, gpu_pair plain, float grain)
{
    gpu *gpu = scene->gpu;
    gpu_texture *distances =
        subject_geodesic_distance(gpu, plain.front, SUBJECT_MINIMAX, GEODESIC_ROUNDS);
    gpu_texture *backdrop = subject_acquire_cells(scene, "backdrop");
    gpu_texture *difference = subject_acquire(scene, "difference matte", GPU_R32F);
    gpu_run(gpu, &(gpu_pass){.shader = "subject/backdrop",
                             .inputs = {{"means", plain.back}, {"distances", distances}},
                             .uniforms = {{"most_roughness", {most_roughness(grain)}}},
                             .target = backdrop,
                             .fetches = scene->columns + scene->rows});
    gpu_run(gpu,
            &(gpu_pass){.shader = "subject/difference_matte",
                        .inputs = {{"colour", scene->colour}, {"backdrop", backdrop, GPU_LINEAR}},
                        .uniforms = {{"tolerance", {LEAST_TOLERANCE + TOLERANCE_OF_GRAIN * grain}}},
                        .target = difference});
    gpu_show_final(gpu, (gpu_view){"subject difference", difference, GPU_VIEW_HEAT, .range = {1}});
    gpu_release(gpu, &distances);
    gpu_release(gpu, &backdrop);
    return difference;
}

subject_backdrop subject_subtract_backdrop(const subject_scene *scene, subject_plainness most)
{
    subject_backdrop found = {SUBJECT_NOT_PLAIN};
    if (most == SUBJECT_NOT_PLAIN)
        return found;
    gpu *gpu = scene->gpu;
    gpu_pair plain = gpu_acquire_pair(gpu, "plainness", scene->columns, scene->rows, GPU_RGBA32F);
    gpu_run(gpu, &(gpu_pass){.shader = "subject/roughness",
                             .inputs = {{"colour", scene->colour, GPU_LINEAR}},
                             .target = plain.front,
                             .second_target = plain.back,
                             .fetches = 26});
    subject_texel *cells = gpu_read_new(gpu, plain.front);
    float grain = 0;
    if (cells)
        found.plainness = min_int(classify_border(scene, cells, &grain), most);
    if (found.plainness != SUBJECT_NOT_PLAIN)
        found.difference = subtract(scene, plain, grain);
    free(cells);
    gpu_release_pair(gpu, &plain);
    return found;
}
