#include "subject/segmenter.h"

#include "filter/filter.h"
#include "subject/cells.h"
#include "subject/layers.h"

#include <math.h>

#define COLOUR_MARGIN 32            /* pixels around the key's object, whose colours count */
#define BACKGROUND_COLOUR_RATE 0.15 /* the shares of each frame in the colour model */
#define OBJECT_COLOUR_RATE 0.1
#define HIDDEN_SHARE 0.4f       /* of the usual area, below which the object counts as hidden */
#define AREA_RATE 0.1f          /* at which the usual area follows the object's */
#define FIRST_MATCH_ERROR 5.0f  /* grey levels that a match's error is taken to be at first */
#define MATCH_ERROR_RATE 0.3f   /* at which that follows the real errors */
#define DOUBTFUL_SHARE 0.42f    /* of the area: with as much undecided, a part is often missing */
#define DOUBTFUL_DISTANCE 10.0f /* frames that one of full doubt counts for */

/* The steps of the bilateral filter, in pixels and grey levels. The last heeds colour little,
 * which evens out the outline. */
static const struct {
    int stride, tolerance;
} SMOOTHING[] = {{4, 14}, {2, 14}, {1, 30}};

void subject_segmenter_start(subject_segmenter *segmenter, const subject_scene *scene,
                             clip_walk *walk)
{
    const clip_texture rows[] = {
        {&segmenter->probability, "probability", GPU_R32F, true},
        {&segmenter->key, "key descriptors", GPU_RGBA32UI, true},
        {&segmenter->matches, "matches", GPU_RGBA32F, true},
        {&segmenter->history, "history", GPU_R8, true},
        {&segmenter->plate, "plate", GPU_RGBA8, true},
    };
    for (int i = 0; i < COUNT_OF(rows); i++) {
        subject_scene_add(scene, walk, rows[i]);
        gpu_clear(scene->gpu, *rows[i].texture);
    }
    const clip_texture models[] = {
        {&segmenter->colour_model, "colour model", GPU_RG32F, true, NULL, SUBJECT_HISTOGRAM_SIDE,
         SUBJECT_HISTOGRAM_SIDE, SUBJECT_MODEL_REVISIONS},
        {&segmenter->key_pose, "key's pose", GPU_RGBA32F, true, NULL, 1, 1,
         SUBJECT_MODEL_REVISIONS},
        {&segmenter->pose, "pose", GPU_RGBA32F, true, NULL, 1, 1, SUBJECT_MODEL_REVISIONS},
    };
    for (int i = 0; i < COUNT_OF(models); i++) {
        clip_state_add(&walk->state, models[i]);
        gpu_clear(scene->gpu, *models[i].texture);
    }
}

/* A new texture, filled as far as the descriptors of `part` reach. */
static gpu_texture *blur_colours(const subject_scene *scene, rect part)
{
    gpu_texture *blurred = subject_acquire(scene, "blurred colours", GPU_RGBA8);
    gpu_run(scene->gpu, &(gpu_pass){
                            .shader = "subject/descriptor_blur",
                            .inputs = {{"colour", scene->colour, GPU_LINEAR}},
                            .target = blurred,
                            .part = subject_grow(scene, part, SUBJECT_DESCRIPTOR_REACH),
                            .fetches = 10,
                        });
    return blurred;
}

/* Outside `part` all is background. */
static void update_plate(subject_segmenter *segmenter, const subject_scene *scene,
                         const gpu_texture *layers, rect part)
{
    gpu_texture *plate = subject_acquire(scene, "plate", GPU_RGBA8);
    filter_copy(scene->gpu, scene->colour, plate);
    gpu_run(scene->gpu, &(gpu_pass){
                            .shader = "subject/plate",
                            .inputs = {{"plate", segmenter->plate, GPU_LINEAR},
                                       {"layers", layers, GPU_LINEAR},
                                       {"colour", scene->colour},
                                       {"probability", segmenter->probability}},
                            .target = plate,
                            .part = part,
                            .fetches = 12,
                        });
    gpu_release(scene->gpu, &segmenter->plate);
    segmenter->plate = plate;
}

/* `rates` are the frame's shares in the background's model and the object's. */
static void update_colour_model(subject_segmenter *segmenter, const subject_scene *scene, rect part,
                                float area, const double rates[2])
{
    enum { SIDE = SUBJECT_HISTOGRAM_SIDE };
    gpu *gpu = scene->gpu;
    gpu_texture *counts = gpu_acquire(gpu, "histograms", SIDE, 2 * SIDE, gpu_count_format(gpu));
    gpu_texture *last = segmenter->colour_model;
    segmenter->colour_model = gpu_acquire(gpu, "colour model", SIDE, SIDE, last->format);
    gpu_scatter(
        gpu, max_int(part.width, 1), max_int(part.height, 1),
        &(gpu_pass){
            .shader = "subject/count_colours",
            .inputs = {{"colour", scene->colour}, {"probability", segmenter->probability}},
            .uniforms = {{"corner", {part.x, part.y}}},
            .target = counts,
            .scatter = {.on_host = gpu_device(gpu)->is_software, .most_rows = scene->height}});
    gpu_run(gpu,
            &(gpu_pass){.shader = "subject/colour_model",
                        .inputs = {{"counts", counts}, {"colour_model", last}},
                        .uniforms = {{"totals", {part.width * part.height - (double)area, area}},
                                     {"rates", {rates[0], rates[1]}}},
                        .target = segmenter->colour_model,
                        .fetches = 15});
    gpu_release(gpu, &counts);
    gpu_release(gpu, &last);
}

static void write_pose(gpu *gpu, const float centre[2], float area, gpu_texture *pose)
{
    gpu_run(gpu, &(gpu_pass){.shader = "filter/fill",
                             .label = "pose",
                             .uniforms = {{"value", {centre[0], centre[1], sqrtf(fmaxf(area, 1))}}},
                             .target = pose});
}

void subject_segmenter_restore_models(subject_segmenter *segmenter, const subject_scene *scene)
{
    const subject_facts *facts = &segmenter->facts;
    subject_area_statistics statistics = subject_measure_area(scene, segmenter->probability, NULL);
    const float key_centre[] = {(float)facts->key_box.x + 0.5f * (float)facts->key_box.width,
                                (float)facts->key_box.y + 0.5f * (float)facts->key_box.height};
    update_colour_model(segmenter, scene, subject_grow(scene, facts->box, COLOUR_MARGIN),
                        statistics.area, (const double[]){1, 1});
    write_pose(scene->gpu, key_centre, facts->usual_area, segmenter->key_pose);
    write_pose(scene->gpu, statistics.centre, facts->usual_area, segmenter->pose);
}

void subject_segmenter_take_key(subject_segmenter *segmenter, const subject_scene *scene)
{
    gpu *gpu = scene->gpu;
    rect whole = {0, 0, scene->width, scene->height};
    gpu_texture *blurred = blur_colours(scene, whole);
    gpu_run(gpu, &(gpu_pass){
                     .shader = "subject/key_descriptors",
                     .inputs = {{"colour", scene->colour},
                                {"blurred", blurred},
                                {"probability", segmenter->probability}},
                     .target = segmenter->key,
                 });
    gpu_texture *still = subject_acquire_cells(scene, "layers");
    gpu_clear(gpu, still);
    gpu_clear(gpu, segmenter->plate);
    update_plate(segmenter, scene, still, whole);
    gpu_release(gpu, &blurred);
    gpu_release(gpu, &still);
    filter_copy(gpu, segmenter->probability, segmenter->history);
    subject_area_statistics statistics = subject_measure_area(scene, segmenter->probability, NULL);
    update_colour_model(segmenter, scene, subject_grow(scene, statistics.box, COLOUR_MARGIN),
                        statistics.area, (const double[]){1, 1});
    write_pose(gpu, statistics.centre, statistics.area, segmenter->key_pose);
    write_pose(gpu, statistics.centre, statistics.area, segmenter->pose);
    segmenter->facts = (subject_facts){statistics.area > 0,
                                       statistics.box,
                                       statistics.box,
                                       .has_key = true,
                                       .usual_area = statistics.area,
                                       .usual_match_error = FIRST_MATCH_ERROR};
}

/* Two rounds of PatchMatch, of which the first carries the matches along the flow. Returns the
 * resemblance. */
static gpu_texture *match(const subject_step_context *step)
{
    const subject_scene *scene = step->scene;
    subject_segmenter *segmenter = step->segmenter;
    rect key = segmenter->facts.key_box, whole = {0, 0, scene->width, scene->height};
    gpu_texture *resemblance = subject_acquire(scene, "resemblance", GPU_RG32F);
    gpu_texture *blurred = blur_colours(scene, step->part);
    gpu_texture *between = subject_acquire(scene, "matches", GPU_RGBA32F);
    for (int round = 0; round < 2; round++)
        gpu_run(step->gpu, &(gpu_pass){
                               .shader = "subject/patchmatch",
                               .inputs = {{"colour", scene->colour},
                                          {"blurred", blurred},
                                          {"motion", scene->motion},
                                          {"key", segmenter->key},
                                          {"matches", round ? between : segmenter->matches}},
                               .uniforms = {{"carry", {!round}},
                                            subject_bounds(round ? step->part : whole),
                                            {"subject", {key.x, key.y, key.width, key.height}},
                                            {"stride", {round ? 1 : 3}},
                                            {"seed", {2.0 * scene->number + round}}},
                               .target = round ? segmenter->matches : between,
                               .second_target = resemblance,
                               .part = step->part,
                               .fetches = 60,
                           });
    gpu_release(step->gpu, &between);
    gpu_release(step->gpu, &blurred);
    return resemblance;
}

static void find_log_odds(const subject_step_context *step)
{
    const subject_scene *scene = step->scene;
    subject_segmenter *segmenter = step->segmenter;
    const float *velocity = segmenter->facts.velocity;
    gpu_run(step->gpu,
            &(gpu_pass){
                .shader = "subject/log_odds",
                .inputs = {{"colour", scene->colour},
                           {"motion", scene->motion},
                           {"resemblance", step->resemblance},
                           {"matches", segmenter->matches},
                           {"colour_model", segmenter->colour_model},
                           {"key_pose", segmenter->key_pose},
                           {"pose", segmenter->pose},
                           {"probability", segmenter->probability, GPU_LINEAR},
                           {"history", segmenter->history, GPU_LINEAR},
                           {"plate", segmenter->plate, GPU_LINEAR},
                           {"layers", step->layers, GPU_LINEAR},
                           {"camera", step->camera, GPU_LINEAR}},
                .uniforms = {{"velocity", {velocity[0], velocity[1]}},
                             {"usual_match_error", {segmenter->facts.usual_match_error}}},
                .target = step->odds.front,
                .part = step->part,
                .fetches = 12,
            });
}

void subject_smooth_odds(const subject_scene *scene, gpu_pair odds, rect part, bool reaches_far,
                         gpu_texture *probability)
{
    gpu_clear(scene->gpu, probability);
    for (int i = !reaches_far; i < COUNT_OF(SMOOTHING); i++) {
        bool is_last = i == COUNT_OF(SMOOTHING) - 1;
        gpu_run(scene->gpu, &(gpu_pass){
                                .shader = "subject/bilateral",
                                .inputs = {{"odds", odds.front}, {"colour", scene->colour}},
                                .uniforms = {subject_bounds(part),
                                             {"stride", {SMOOTHING[i].stride}},
                                             {"tolerance", {SMOOTHING[i].tolerance}},
                                             {"is_last", {is_last}}},
                                .target = is_last ? probability : odds.back,
                                .part = part,
                                .fetches = 19,
                            });
        gpu_swap(&odds);
    }
}

void subject_segmenter_decide(const subject_step_context *step)
{
    const subject_scene *scene = step->scene;
    gpu_texture *last = step->segmenter->probability;
    gpu_texture *found = subject_acquire(scene, "probability", last->format);
    gpu_texture *held = subject_acquire(scene, "probability", last->format);
    subject_smooth_odds(scene, step->odds, step->part, true, found);
    gpu_clear(step->gpu, held);
    gpu_run(step->gpu, &(gpu_pass){.shader = "subject/hold_still",
                                   .inputs = {{"probability", found},
                                              {"colour", scene->colour, GPU_LINEAR},
                                              {"motion", scene->motion},
                                              {"last_probability", last, GPU_LINEAR},
                                              {"last_colour", scene->last_colour, GPU_LINEAR},
                                              {"layers", step->layers, GPU_LINEAR}},
                                   .target = held,
                                   .part = step->part,
                                   .fetches = 12});
    step->segmenter->probability = held;
    gpu_release(step->gpu, &found);
    gpu_release(step->gpu, &last);
}

static void update_history(const subject_step_context *step)
{
    subject_segmenter *segmenter = step->segmenter;
    gpu_texture *history = subject_acquire(step->scene, "history", GPU_R8);
    gpu_clear(step->gpu, history);
    gpu_run(step->gpu, &(gpu_pass){
                           .shader = "subject/history",
                           .inputs = {{"history", segmenter->history, GPU_LINEAR},
                                      {"motion", step->scene->motion},
                                      {"probability", segmenter->probability}},
                           .target = history,
                           .part = step->part,
                       });
    gpu_release(step->gpu, &segmenter->history);
    segmenter->history = history;
}

static void update_facts(subject_facts *facts, subject_area_statistics statistics)
{
    float share = statistics.area / facts->usual_area;
    bool is_hidden = share < HIDDEN_SHARE;
    facts->frames_hidden = is_hidden ? facts->frames_hidden + 1 : 0;
    if (!is_hidden) {
        facts->box = statistics.box;
        facts->usual_match_error +=
            MATCH_ERROR_RATE * (statistics.means[1] - facts->usual_match_error);
        facts->usual_area += AREA_RATE * (statistics.area - facts->usual_area);
    }
    float undecided =
        FSY_DOUBTFUL * statistics.undecided / (DOUBTFUL_SHARE * fmaxf(statistics.area, 1));
    facts->doubt = fminf(fmaxf(undecided, 1 - fminf(share, 1 / fmaxf(share, 1))), 1);
    facts->distance += 1 + DOUBTFUL_DISTANCE * facts->doubt * facts->doubt;
}

subject_step_context subject_segmenter_begin_step(subject_segmenter *segmenter,
                                                  const subject_scene *scene)
{
    gpu *gpu = scene->gpu;
    subject_step_context step = {
        segmenter,
        scene,
        gpu,
        .layers = subject_acquire_cells(scene, "layers"),
        .camera = subject_acquire_cells(scene, "camera's motion"),
        .odds = gpu_acquire_pair(gpu, "log odds", scene->width, scene->height, GPU_R32F)};
    gpu_begin_group(gpu, "object");
    step.part = subject_find_layers(scene, segmenter->probability, &segmenter->facts, step.layers,
                                    step.camera);
    step.resemblance = match(&step);
    find_log_odds(&step);
    return step;
}

void subject_segmenter_end_step(subject_step_context *step)
{
    subject_segmenter *segmenter = step->segmenter;
    gpu *gpu = step->gpu;
    update_history(step);
    update_plate(segmenter, step->scene, step->layers, step->part);
    subject_area_statistics statistics =
        subject_measure_area(step->scene, segmenter->probability, step->resemblance);
    update_facts(&segmenter->facts, statistics);
    bool shows = segmenter->facts.frames_hidden == 0;
    update_colour_model(segmenter, step->scene, step->part, statistics.area,
                        (const double[]){BACKGROUND_COLOUR_RATE, shows ? OBJECT_COLOUR_RATE : 0});
    if (shows)
        write_pose(gpu, statistics.centre, segmenter->facts.usual_area, segmenter->pose);
    gpu_end_group(gpu);
    gpu_release_pair(gpu, &step->odds);
    gpu_release(gpu, &step->resemblance);
    gpu_release(gpu, &step->layers);
    gpu_release(gpu, &step->camera);
}
