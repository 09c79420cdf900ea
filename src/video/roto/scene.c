#include "video/roto/scene.h"

#include "base/image.h"

#include <math.h>
#include <stdlib.h>

static const double MOST_PIXELS[] = {
    [FSY_PRESET_DEFAULT] = 640 * 360,
    [FSY_PRESET_FAST] = 320 * 180,
    [FSY_PRESET_BEST] = 960 * 540,
};

void roto_scene_add(const roto_scene *scene, clip_walk *walk, clip_texture row)
{
    row.width = scene->width;
    row.height = scene->height;
    clip_state_add(&walk->state, row);
}

void roto_scene_start(roto_scene *scene, clip_walk *walk)
{
    const clip *clip = walk->clip;
    double pixels = (double)clip->video.width * clip->video.height;
    scene->gpu = clip->gpu;
    scene->scale = (int)ceil(sqrt(pixels / MOST_PIXELS[clip->params.preset]));
    scene->width = divide_up(clip->video.width, scene->scale);
    scene->height = divide_up(clip->video.height, scene->scale);
    scene->columns = divide_up(scene->width, ROTO_CELL);
    scene->rows = divide_up(scene->height, ROTO_CELL);
    const clip_texture rows[] = {
        {&scene->shrunk, "shrunk frame", GPU_RGBA8},
        {&scene->colour, "opponent colours", GPU_RGBA8, .is_carried = true},
        {&scene->last_colour, "opponent colours", GPU_RGBA8},
        {&scene->motion, "shrunk motion", GPU_RGBA32F},
    };
    for (int i = 0; i < COUNT_OF(rows); i++)
        roto_scene_add(scene, walk, rows[i]);
}

void roto_scene_look(roto_scene *scene, const clip_frame *frame, const clip_motion *motion)
{
    gpu *gpu = scene->gpu;
    gpu_texture *spare = scene->last_colour;
    scene->last_colour = scene->colour;
    scene->colour = spare;
    scene->number = frame->number;
    gpu_begin_group(gpu, "scene");
    gpu_run(gpu, &(gpu_pass){
                     .shader = "roto/shrink",
                     .inputs = {{"frame", frame->colour}},
                     .uniforms = {{"scale", {scene->scale}}},
                     .target = scene->colour,
                     .second_target = scene->shrunk,
                     .fetches = scene->scale * scene->scale,
                 });
    if (motion)
        gpu_run(gpu, &(gpu_pass){
                         .shader = "roto/motion",
                         .inputs = {{"flow", motion->flow, GPU_LINEAR},
                                    {"onward", motion->onward, GPU_LINEAR},
                                    {"colour", scene->colour},
                                    {"last_colour", scene->last_colour, GPU_LINEAR}},
                         .uniforms = {{"scale", {scene->scale}}},
                         .target = scene->motion,
                     });
    gpu_end_group(gpu);
}

gpu_texture *roto_acquire(const roto_scene *scene, const char *label, gpu_format format)
{
    return gpu_acquire(scene->gpu, label, scene->width, scene->height, format);
}

rect roto_grow(const roto_scene *scene, rect box, int margin)
{
    return rect_grown(box, margin, &(fsy_image){scene->width, scene->height});
}

gpu_texture *roto_acquire_cells(const roto_scene *scene, const char *label)
{
    return gpu_acquire(scene->gpu, label, scene->columns, scene->rows, GPU_RGBA32F);
}

void *roto_read_cells(const roto_scene *scene, const gpu_texture *cells)
{
    void *texels = malloc(gpu_texture_bytes(cells));
    if (texels)
        gpu_read(scene->gpu, cells, texels);
    else
        gpu_fail(scene->gpu, FSY_OUT_OF_MEMORY, "out of memory for a matte's cells");
    if (gpu_status(scene->gpu) == FSY_OK)
        return texels;
    free(texels);
    return NULL;
}

rect roto_add_cell(rect box, int column, int row)
{
    rect cell = {column * ROTO_CELL, row * ROTO_CELL, ROTO_CELL, ROTO_CELL};
    if (box.width == 0)
        return cell;
    int x = min_int(box.x, cell.x), y = min_int(box.y, cell.y);
    return (rect){x, y, max_int(box.x + box.width, cell.x + ROTO_CELL) - x,
                  max_int(box.y + box.height, cell.y + ROTO_CELL) - y};
}

roto_census roto_take_census(const roto_scene *scene, const gpu_texture *belief,
                             const gpu_texture *values)
{
    gpu_texture *cells = roto_acquire_cells(scene, "census");
    gpu_run(scene->gpu, &(gpu_pass){
                            .shader = "roto/census",
                            .inputs = {{"belief", belief}, {"values", values ? values : belief}},
                            .target = cells,
                            .fetches = ROTO_CELL * ROTO_CELL,
                        });
    float(*counts)[4] = roto_read_cells(scene, cells);
    roto_census census = {0};
    for (int i = 0; counts && i < scene->columns * scene->rows; i++) {
        census.area += counts[i][0];
        census.undecided += counts[i][1];
        census.means[0] += counts[i][2];
        census.means[1] += counts[i][3];
        if (counts[i][0] > 0)
            census.box = roto_add_cell(census.box, i % scene->columns, i / scene->columns);
    }
    for (int i = 0; i < 2; i++)
        census.means[i] /= fmaxf(census.area, 1);
    free(counts);
    gpu_release(scene->gpu, &cells);
    return census;
}
