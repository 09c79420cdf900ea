#include "subject/scene.h"

#include "base/image.h"

#include <math.h>
#include <stdlib.h>

void subject_scene_add(const subject_scene *scene, clip_walk *walk, clip_texture row)
{
    row.width = scene->width;
    row.height = scene->height;
    clip_state_add(&walk->state, row);
}

void subject_scene_start(subject_scene *scene, clip_walk *walk, int scale)
{
    const clip *clip = walk->clip;
    scene->gpu = clip->gpu;
    scene->scale = scale;
    scene->width = divide_up(clip->video.width, scene->scale);
    scene->height = divide_up(clip->video.height, scene->scale);
    scene->columns = divide_up(scene->width, SUBJECT_CELL);
    scene->rows = divide_up(scene->height, SUBJECT_CELL);
    const clip_texture rows[] = {
        {&scene->shrunk, "shrunk frame", GPU_RGBA8},
        {&scene->colour, "opponent colours", GPU_RGBA8, .is_carried = true},
        {&scene->last_colour, "opponent colours", GPU_RGBA8},
        {&scene->motion, "shrunk motion", GPU_RGBA32F},
    };
    for (int i = 0; i < COUNT_OF(rows); i++)
        subject_scene_add(scene, walk, rows[i]);
}

void subject_shrink(const subject_scene *scene, const gpu_texture *picture, gpu_texture *opponents,
                    gpu_texture *plain)
{
    gpu_run(scene->gpu, &(gpu_pass){
                            .shader = "subject/shrink",
                            .inputs = {{"frame", picture}},
                            .uniforms = {{"scale", {scene->scale}}},
                            .target = opponents,
                            .second_target = plain,
                            .fetches = scene->scale * scene->scale,
                        });
}

void subject_scene_advance(subject_scene *scene, const clip_frame *frame, const clip_motion *motion)
{
    gpu *gpu = scene->gpu;
    gpu_texture *spare = scene->last_colour;
    scene->last_colour = scene->colour;
    scene->colour = spare;
    scene->number = frame->number;
    gpu_begin_group(gpu, "scene");
    subject_shrink(scene, frame->colour, scene->colour, scene->shrunk);
    if (motion)
        gpu_run(gpu, &(gpu_pass){
                         .shader = "subject/motion",
                         .inputs = {{"flow", motion->flow, GPU_LINEAR},
                                    {"onward", motion->onward, GPU_LINEAR},
                                    {"colour", scene->colour},
                                    {"last_colour", scene->last_colour, GPU_LINEAR}},
                         .uniforms = {{"scale", {ldexp(scene->scale, -motion->level)}}},
                         .target = scene->motion,
                     });
    gpu_end_group(gpu);
}

gpu_texture *subject_acquire(const subject_scene *scene, const char *label, gpu_format format)
{
    return gpu_acquire(scene->gpu, label, scene->width, scene->height, format);
}

rect subject_grow(const subject_scene *scene, rect box, int margin)
{
    return rect_grown(box, margin, &(fsy_image){scene->width, scene->height});
}

gpu_texture *subject_acquire_cells(const subject_scene *scene, const char *label)
{
    return gpu_acquire(scene->gpu, label, scene->columns, scene->rows, GPU_RGBA32F);
}

void *subject_reduce_cells(gpu *gpu, int columns, int rows, gpu_pass pass)
{
    pass.target = gpu_acquire(gpu, "survey", columns, rows, GPU_RGBA32F);
    pass.fetches = 2 * SUBJECT_CELL * SUBJECT_CELL;
    gpu_run(gpu, &pass);
    void *cells = gpu_read_new(gpu, pass.target);
    gpu_release(gpu, &pass.target);
    return cells;
}

/* Hoare's selection. */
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

gpu_uniform subject_bounds(rect part)
{
    return (gpu_uniform){"bounds",
                         {part.x, part.y, part.x + part.width - 1, part.y + part.height - 1}};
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
    gpu_texture *cells = subject_acquire_cells(scene, "statistics");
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
        if (counts[i][0] > 0)
            statistics.box =
                subject_add_cell(statistics.box, i % scene->columns, i / scene->columns);
    }
    for (int i = 0; i < 2; i++)
        statistics.means[i] /= fmaxf(statistics.area, 1);
    free(counts);
    gpu_release(scene->gpu, &cells);
    return statistics;
}
