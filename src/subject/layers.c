#include "subject/layers.h"

#include "flow/global_motion.h"
#include "subject/cells.h"

#include <stdlib.h>

#define MARGIN_PIXELS 32      /* around the object, where it is looked for */
#define WIDENING_PIXELS 8     /* more for each frame in which it is hidden */
#define FAR_WEIGHT 0.15f      /* in the camera's fit, of the background beyond that */
#define LEAST_CELL_SHARE 0.1f /* of a cell that counts as the object's */

/* An RGBA texel that sums up the object in a cell. */
typedef struct object_cell {
    float motion[2], weight;
    float share; /* of the cell that the object covers */
} object_cell;

/* Finds the object's velocity. Returns the part of the frame that it may have moved to. */
static rect locate(const subject_scene *scene, subject_facts *facts, const object_cell *cells)
{
    rect box = facts->box;
    float sum[2] = {0}, weight = 0;
    for (int i = 0; i < scene->columns * scene->rows; i++) {
        for (int axis = 0; axis < 2; axis++)
            sum[axis] += cells[i].weight * cells[i].motion[axis];
        weight += cells[i].weight;
        if (cells[i].share > LEAST_CELL_SHARE)
            box = subject_add_cell(box, i % scene->columns, i / scene->columns);
    }
    for (int axis = 0; axis < 2 && facts->frames_hidden == 0 && weight > LEAST_CELL_SHARE; axis++)
        facts->velocity[axis] = sum[axis] / weight;
    int margin = MARGIN_PIXELS + WIDENING_PIXELS * min_int(facts->frames_hidden, FSY_MAX_SIDE);
    return subject_grow(scene, box, margin);
}

static global_motion fit_camera(const subject_scene *scene, rect part, motion_cell *cells)
{
    for (int i = 0; i < scene->columns * scene->rows; i++) {
        int x = i % scene->columns * SUBJECT_CELL - part.x;
        int y = i / scene->columns * SUBJECT_CELL - part.y;
        if (x < 0 || y < 0 || x >= part.width || y >= part.height)
            cells[i].weight *= FAR_WEIGHT;
    }
    return global_motion_fit(cells, scene->columns, scene->rows);
}

rect subject_find_layers(const subject_scene *scene, const gpu_texture *probability,
                         subject_facts *facts, gpu_texture *layers, gpu_texture *camera_motion)
{
    gpu_texture *subject = subject_acquire_cells(scene, "subject's motion");
    gpu_texture *background = subject_acquire_cells(scene, "background's motion");
    gpu_run(scene->gpu,
            &(gpu_pass){
                .shader = "subject/motion_cells",
                .inputs = {{"motion", scene->motion}, {"probability", probability, GPU_LINEAR}},
                .target = subject,
                .second_target = background,
                .fetches = 108,
            });
    object_cell *front = gpu_read_new(scene->gpu, subject);
    motion_cell *back = gpu_read_new(scene->gpu, background);
    rect part = {0};
    global_motion camera = {0};
    if (front && back) {
        part = locate(scene, facts, front);
        camera = fit_camera(scene, part, back);
    }
    const float *velocity = facts->velocity;
    gpu_run(scene->gpu, &(gpu_pass){
                            .shader = "subject/motion_layers",
                            .inputs = {{"subject", subject}, {"background", background}},
                            .uniforms = {{"camera", .array = camera.terms[0]},
                                         {"velocity", {velocity[0], velocity[1]}}},
                            .target = layers,
                            .second_target = camera_motion,
                            .fetches = 242,
                        });
    free(front);
    free(back);
    gpu_release(scene->gpu, &subject);
    gpu_release(scene->gpu, &background);
    return part;
}
