#include "subject/cells.h"

#include <math.h>
#include <stdlib.h>

gpu_texture *subject_acquire_cells(const subject_scene *scene, const char *label)
{
    return gpu_acquire(scene->gpu, label, scene->columns, scene->rows, GPU_RGBA32F);
}

void *subject_reduce_cells(gpu *gpu, int columns, int rows, gpu_pass pass)
{
    pass.target = gpu_acquire(gpu, "cell sums", columns, rows, GPU_RGBA32F);
    pass.fetches = 2 * SUBJECT_CELL * SUBJECT_CELL;
    gpu_run(gpu, &pass);
    void *cells = gpu_read_new(gpu, pass.target);
    gpu_release(gpu, &pass.target);
    return cells;
}

/* Quickselect. */
float subject_quantile(subject_texel *cells, int count, int component, float share)
{
    int rank = min_int((int)(share * (float)count), count - 1);
    for (int low = 0, high = count - 1; low < high;) {
        float pivot = cells[rank][component];
        int up = low, down = high;
        while (up <= down) {
            while (cells[up][component] < pivot)
                up++;
            while (cells[down][component] > pivot)
                down--;
            if (up > down)
                break;
            float held = cells[up][component];
            cells[up++][component] = cells[down][component];
            cells[down--][component] = held;
        }
        low = down < rank ? up : low;
        high = rank < up ? down : high;
    }
    return cells[rank][component];
}

rect subject_add_cell(rect box, int column, int row)
{
    rect cell = {column * SUBJECT_CELL, row * SUBJECT_CELL, SUBJECT_CELL, SUBJECT_CELL};
    if (box.width == 0)
        return cell;
    int x = min_int(box.x, cell.x), y = min_int(box.y, cell.y);
    return (rect){x, y, max_int(box.x + box.width, cell.x + SUBJECT_CELL) - x,
                  max_int(box.y + box.height, cell.y + SUBJECT_CELL) - y};
}

subject_area_statistics subject_measure_area(const subject_scene *scene,
                                             const gpu_texture *probability,
                                             const gpu_texture *values)
{
    gpu_texture *cells = subject_acquire_cells(scene, "area statistics");
    gpu_run(scene->gpu,
            &(gpu_pass){
                .shader = "subject/area_statistics",
                .inputs = {{"probability", probability}, {"values", values ? values : probability}},
                .target = cells,
                .fetches = SUBJECT_CELL * SUBJECT_CELL,
            });
    float(*counts)[4] = gpu_read_new(scene->gpu, cells);
    subject_area_statistics statistics = {0};
    for (int i = 0; counts && i < scene->columns * scene->rows; i++) {
        statistics.area += counts[i][0];
        statistics.undecided += counts[i][1];
        statistics.means[0] += counts[i][2];
        statistics.means[1] += counts[i][3];
        const int cell[] = {i % scene->columns, i / scene->columns};
        for (int axis = 0; axis < 2; axis++)
            statistics.centre[axis] +=
                counts[i][0] * (((float)cell[axis] + 0.5f) * SUBJECT_CELL - 0.5f);
        if (counts[i][0] > 0)
            statistics.box = subject_add_cell(statistics.box, cell[0], cell[1]);
    }
    for (int i = 0; i < 2; i++) {
        statistics.means[i] /= fmaxf(statistics.area, 1);
        statistics.centre[i] /= fmaxf(statistics.area, 1);
    }
    free(counts);
    gpu_release(scene->gpu, &cells);
    return statistics;
}
