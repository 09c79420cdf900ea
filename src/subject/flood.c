#include "subject/flood.h"

gpu_texture *subject_flood(gpu *gpu, const gpu_texture *steps, subject_path_cost cost, int rounds)
{
    gpu_pair paths = gpu_acquire_pair(gpu, "paths", steps->width, steps->height, steps->format);
    int reach = max_int(max_int(steps->width, steps->height) / 5, 1);
    for (int round = 0; round < rounds; round++) {
        for (int stride = 1; stride <= reach; stride *= 2) {
            bool is_first = round == 0 && stride == 1;
            gpu_run(gpu,
                    &(gpu_pass){
                        .shader = "subject/flood",
                        .inputs = {{"paths", is_first ? steps : paths.front}, {"steps", steps}},
                        .uniforms = {{"stride", {stride}},
                                     {"adds", {cost == SUBJECT_SUM_OF_STEPS}},
                                     {"is_last", {2 * stride > reach}}},
                        .target = paths.back,
                    });
            gpu_swap(&paths);
        }
    }
    gpu_release(gpu, &paths.back);
    return paths.front;
}
