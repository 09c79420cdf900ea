#include "subject/geodesic.h"

gpu_texture *subject_geodesic_distance(gpu *gpu, const gpu_texture *costs, subject_path_cost cost,
                                       int rounds)
{
    gpu_pair distances =
        gpu_acquire_pair(gpu, "distances", costs->width, costs->height, costs->format);
    int reach = max_int(max_int(costs->width, costs->height) / 5, 1);
    for (int round = 0; round < rounds; round++) {
        for (int stride = 1; stride <= reach; stride *= 2) {
            bool is_first = round == 0 && stride == 1;
            gpu_run(gpu, &(gpu_pass){
                             .shader = "subject/geodesic",
                             .inputs = {{"distances", is_first ? costs : distances.front},
                                        {"costs", costs}},
                             .uniforms = {{"stride", {stride}},
                                          {"adds", {cost == SUBJECT_SUM_OF_COSTS}},
                                          {"is_last", {2 * stride > reach}}},
                             .target = distances.back,
                         });
            gpu_swap(&distances);
        }
    }
    gpu_release(gpu, &distances.back);
    return distances.front;
}
