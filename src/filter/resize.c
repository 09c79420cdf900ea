#include "base/maths.h"
#include "filter/filter.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#define LOBES 3
#define PI 3.14159265358979323846

static double lanczos(double x)
{
    if (fabs(x) >= LOBES)
        return 0;
    return x == 0 ? 1 : LOBES * sin(PI * x) * sin(PI * x / LOBES) / (PI * PI * x * x);
}

/* One row of resize.glsl's `kernels`. Taps beyond the border are left out. */
static void fill_kernel(float *row, int taps, double centre, double width, int source_size)
{
    int first = max_int((int)ceil(centre - LOBES * width), 0);
    int count = min_int(taps, source_size - first);
    float *weights = row + 4;
    double total = 0;
    for (int tap = 0; tap < count; tap++) {
        weights[tap] = (float)lanczos((first + tap - centre) / width);
        total += weights[tap];
    }
    for (int tap = 0; tap < count; tap++)
        weights[tap] = (float)(weights[tap] / total);
    row[0] = (float)first;
}

static gpu_texture *make_kernels(gpu *gpu, int source_size, int target_size)
{
    double scale = (double)source_size / target_size, width = fmax(scale, 1);
    int taps = min_int((int)ceil(2 * LOBES * width), source_size);
    int columns = 1 + divide_up(taps, 4);
    gpu_texture *kernels = gpu_acquire(gpu, "resize kernels", columns, target_size, GPU_RGBA32F);
    size_t row_size = 4 * (size_t)columns;
    float *rows = calloc(row_size * (size_t)target_size, sizeof *rows);
    if (!rows) {
        gpu_fail(gpu, FSY_OUT_OF_MEMORY, "out of memory for a resize");
        return kernels;
    }
    for (int i = 0; i < target_size; i++)
        fill_kernel(rows + (size_t)i * row_size, taps, (i + 0.5) * scale - 0.5, width, source_size);
    gpu_write(gpu, kernels, rows);
    free(rows);
    return kernels;
}

static void resize_axis(gpu *gpu, const gpu_texture *source, const char *defines, bool down,
                        gpu_texture *target)
{
    gpu_texture *kernels = down ? make_kernels(gpu, source->height, target->height)
                                : make_kernels(gpu, source->width, target->width);
    gpu_run(gpu, &(gpu_pass){
                     .shader = "filter/resize",
                     .defines = defines,
                     .inputs = {{"source", source}, {"kernels", kernels}},
                     .uniforms = {{"axis", {!down, down}}},
                     .target = target,
                     .fetches = 5 * kernels->width,
                 });
    gpu_release(gpu, &kernels);
}

static void resize(gpu *gpu, const gpu_texture *source, int alpha, const char *defines,
                   gpu_texture *target)
{
    bool across = source->width != target->width, down = source->height != target->height;
    if (!across && !down) {
        filter_copy(gpu, source, target);
    } else if (across != down) {
        resize_axis(gpu, source, defines, down, target);
    } else {
        /* The order with the smaller picture in between. */
        bool down_first = source->width * target->height < target->width * source->height;
        gpu_texture *between =
            gpu_acquire(gpu, "half resized", down_first ? source->width : target->width,
                        down_first ? target->height : source->height, format_before(target, alpha));
        resize_axis(gpu, source, defines, down_first, between);
        resize_axis(gpu, between, defines, !down_first, target);
        gpu_release(gpu, &between);
    }
}

void filter_resize(gpu *gpu, const gpu_texture *source, int alpha, gpu_texture *target)
{
    resize(gpu, source, alpha, alpha_defines(alpha), target);
}

void filter_resize_light(gpu *gpu, const gpu_texture *source, int alpha, gpu_texture *target)
{
    char defines[64];
    snprintf(defines, sizeof defines, "%s#define BOUNDED\n",
             alpha == FILTER_NO_ALPHA ? "" : alpha_defines(alpha));
    resize(gpu, source, alpha, defines, target);
}
