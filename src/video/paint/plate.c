#include "video/paint/plate.h"

#include "base/image.h"
#include "recipe/recipe.h"

#include <stdlib.h>

enum { PLATE_FETCHES = 200 };

#define LEAST_PLAIN_SHARE 0.6 /* of the nodes beside the subject */

/* The channels of shaders/paint/plate_hole.glsl. */
typedef struct surveyed {
    uint8_t is_hidden, is_beside, is_plain, unused;
} surveyed;

/* Makes a binary mask of the hidden points, if the backdrop beside them is plain. */
static fsy_image read_hole(const paint_source *source, const gpu_texture *survey)
{
    gpu *gpu = source->tracker->gpu;
    surveyed *nodes = gpu_read_new(gpu, survey);
    int count = nodes ? survey->width * survey->height : 0, beside = 0, plain = 0;
    for (int i = 0; i < count; i++) {
        beside += nodes[i].is_beside > 0;
        plain += nodes[i].is_plain > 0;
    }
    fsy_image hole = {0};
    if (nodes && plain > LEAST_PLAIN_SHARE * beside)
        gpu_latch(gpu,
                  fsy_image_alloc(&hole, source->paint->width, source->paint->height, 1, FSY_U8));
    uint8_t *point = hole.pixels;
    for (int y = 0, step = source->subdivision; point && y < hole.height; y++)
        for (int x = 0; x < hole.width; x++)
            *point++ = nodes[y / step * survey->width + x / step].is_hidden;
    free(nodes);
    return hole;
}

/* A new texture of matches. NULL if the subject leaves no patch to copy from. */
static gpu_texture *inpaint(const tracker *tracker, const gpu_texture *paint, fsy_image hole)
{
    gpu *gpu = tracker->gpu;
    fsy_params params = fsy_default_recipe_params(FSY_RECIPE_INPAINT);
    params.preset = tracker->clip->params.preset;
    params.seed = tracker->clip->params.seed;
    fsy_job job = fsy_default_job();
    job.style = (fsy_image){hole.width, hole.height, 4, FSY_U8, gpu_read_new(gpu, paint)};
    job.initial = job.style;
    job.target_mask = job.source_mask = hole;
    gpu_texture *field = NULL;
    int32_t *matches = malloc(2 * image_pixel_count(&hole) * sizeof *matches);
    if (!matches) {
        gpu_fail(gpu, FSY_OUT_OF_MEMORY, "out of memory for the set behind the subject");
    } else if (job.style.pixels && recipe_synthesize(NULL, job, &params, NULL, NULL) == FSY_OK) {
        fsy_image filled = {0};
        gpu_latch(gpu, recipe_synthesize(gpu, job, &params, &filled, matches));
        fsy_image_free(&filled);
        field = gpu_acquire(gpu, "inpainting's field", hole.width, hole.height, GPU_RG32UI);
        gpu_write(gpu, field, matches);
    }
    free(matches);
    free(job.style.pixels);
    return field;
}

static void draw(paint_plate *self, clip_walk *walk, const paint_source *source,
                 const gpu_texture *field, const gpu_texture *survey)
{
    const tracker *tracker = source->tracker;
    int width = tracker->width, height = tracker->height;
    const clip_texture rows[] = {
        {&self->offsets, "plate offsets", GPU_RG32F, .width = width, height},
        {&self->backdrop, "backdrop", GPU_RGBA16F, .width = width, height},
    };
    for (int i = 0; i < COUNT_OF(rows); i++)
        clip_state_add(&walk->state, rows[i]);
    gpu_run(tracker->gpu,
            &(gpu_pass){
                .shader = "paint/plate",
                .inputs = {{"field", field}, {"hole", survey}, {"key_colour", tracker->key_colour}},
                .uniforms = {{"subdivision", {source->subdivision}}},
                .target = self->offsets,
                .second_target = self->backdrop,
                .fetches = PLATE_FETCHES});
    gpu_show_final(tracker->gpu, (gpu_view){"set plate", self->offsets, GPU_VIEW_FLOW});
}

void paint_plate_start(paint_plate *self, clip_walk *walk, const paint_source *source,
                       const gpu_texture *key_silhouette, const gpu_texture *rim)
{
    const tracker *tracker = source->tracker;
    gpu *gpu = tracker->gpu;
    *self = (paint_plate){0};
    if (walk->clip->params.is_draft)
        return;
    gpu_texture *survey = tracker_acquire(tracker, "plate hole", GPU_RGBA8);
    gpu_run(gpu, &(gpu_pass){.shader = "paint/plate_hole",
                             .inputs = {{"silhouette", key_silhouette},
                                        {"rim", rim, GPU_LINEAR},
                                        {"colour", source->guides.pictures[GUIDE_COLOUR].texture}},
                             .target = survey});
    fsy_image hole = read_hole(source, survey);
    gpu_texture *field = hole.pixels ? inpaint(tracker, source->paint, hole) : NULL;
    if (field)
        draw(self, walk, source, field, survey);
    fsy_image_free(&hole);
    gpu_release(gpu, &field);
    gpu_release(gpu, &survey);
}

gpu_texture *paint_apply_plate(const paint_plate *self, const tracker *tracker,
                               const gpu_texture *silhouette)
{
    if (!self->offsets)
        return NULL;
    gpu_texture *offsets = tracker_acquire(tracker, "offsets with plate", GPU_RGBA32F);
    gpu_run(tracker->gpu, &(gpu_pass){.shader = "paint/apply_plate",
                                      .inputs = {{"offsets", tracker->offsets},
                                                 {"plate", self->offsets},
                                                 {"backdrop", self->backdrop},
                                                 {"silhouette", silhouette},
                                                 {"stillness", tracker->stillness},
                                                 {"colour", tracker->colour},
                                                 {"gain", tracker->gain, GPU_LINEAR}},
                                      .target = offsets});
    return offsets;
}
