/* Which of NVIDIA's GPUs the variable CUDA_VISIBLE_DEVICES names. */
#ifndef GPU_VISIBLE_H
#define GPU_VISIBLE_H

#include <stdbool.h>
#include <stdint.h>

#define UUID_BYTES 16

/* What EGL says of one. */
typedef struct cuda_gpu {
    int number; /* CUDA's, or -1 */
    bool has_uuid;
    uint8_t uuid[UUID_BYTES];
} cuda_gpu;

/* `visible` is the variable's value, and `gpus` are all that there are, in the driver's order. */
bool gpu_is_visible(const char *visible, const cuda_gpu *gpus, int count, int index);

#endif
