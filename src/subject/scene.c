#include "subject/scene.h"

#include "base/image.h"

#include <math.h>

int subject_most_pixels(fsy_preset preset)
{
    return preset == FSY_PRESET_FAST   ? 320 * 180
           : preset == FSY_PRESET_BEST ? 960 * 540
                                       : 640 * 360;
}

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

gpu_uniform subject_bounds(rect part)
{
    return (gpu_uniform){"bounds",
                         {part.x, part.y, part.x + part.width - 1, part.y + part.height - 1}};
}
