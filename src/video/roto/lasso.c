#include "video/roto/lasso.h"

#include "filter/filter.h"
#include "subject/cells.h"
#include "subject/refine.h"
#include "video/roto/edge.h"

#include <math.h>

#define LEAST_OBJECT_SHARE 0.15f /* of the lasso; with less, all of it is taken for the object */
#define RIM_PIXELS 2.0f          /* which refining takes even from a lasso that has no margin */
#define MOST_MARGIN 8.0f         /* in units of subject_hand_unit() */

static gpu_texture *dilated(const subject_scene *scene, const gpu_texture *matte, float radius)
{
    gpu_texture *copy = subject_acquire(scene, "dilated", GPU_R8);
    filter_copy(scene->gpu, matte, copy);
    roto_dilate(scene->gpu, &copy, 0, radius);
    return copy;
}

static float area_of(const subject_scene *scene, const gpu_texture *matte)
{
    return subject_measure_area(scene, matte, NULL).area;
}

void roto_lasso_take_key(roto_lasso *self, const subject_scene *scene, subject_segmenter *segmenter)
{
    gpu *gpu = scene->gpu;
    gpu_texture *drawn = segmenter->probability;
    gpu_texture *refined = subject_refine(scene, drawn, SUBJECT_LASSO);
    gpu_texture *eroded = dilated(scene, drawn, -RIM_PIXELS);
    float area = area_of(scene, drawn), object = area_of(scene, refined);
    float perimeter = fmaxf((area - area_of(scene, eroded)) / RIM_PIXELS, 1);
    self->margin = 0;
    filter_copy(gpu, drawn, self->cover);
    if (object > LEAST_OBJECT_SHARE * area) {
        self->margin = fminf(fmaxf((area - object) / perimeter - RIM_PIXELS, 0),
                             MOST_MARGIN * subject_hand_unit(scene));
        segmenter->probability = subject_acquire(scene, "probability", drawn->format);
        gpu_run(gpu, &(gpu_pass){.shader = "roto/lasso",
                                 .inputs = {{"drawn", drawn}, {"refined", refined}},
                                 .target = segmenter->probability});
        gpu_release(gpu, &drawn);
    }
    gpu_release(gpu, &refined);
    gpu_release(gpu, &eroded);
}

void roto_lasso_cover(const roto_lasso *self, const subject_step_context *step)
{
    const float *velocity = step->segmenter->facts.velocity;
    gpu_texture *widened = dilated(step->scene, step->segmenter->probability, self->margin);
    gpu_run(step->gpu, &(gpu_pass){.shader = "roto/err_large",
                                   .inputs = {{"widened", widened},
                                              {"motion", step->scene->motion},
                                              {"camera", step->camera, GPU_LINEAR}},
                                   .uniforms = {{"velocity", {velocity[0], velocity[1]}}},
                                   .target = self->cover});
    gpu_show_final(step->gpu, (gpu_view){"lasso", self->cover, GPU_VIEW_COLOUR, 1});
    gpu_release(step->gpu, &widened);
}
