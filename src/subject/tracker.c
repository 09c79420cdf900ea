#include "subject/tracker.h"

#include "filter/filter.h"
#include "flow/global_motion.h"

#include <math.h>
#include <stdlib.h>

#define REACH_PIXELS 3          /* as in shaders/subject/descriptor.glsl */
#define MARGIN_PIXELS 32        /* around the object, where it is looked for */
#define WIDENING_PIXELS 8       /* more for each frame in which it is hidden */
#define FAR_WEIGHT 0.15f        /* in the camera's fit, of the background beyond that */
#define LEAST_CELL_SHARE 0.1f   /* of a cell that counts as the object's */
#define BELIEF_GAIN 1.5         /* on the log odds */
#define HIDDEN_SHARE 0.4f       /* of the usual area, below which the object counts as hidden */
#define AREA_RATE 0.1f          /* at which the usual area follows the object's */
#define FIRST_MISS 5.0f         /* grey levels by which a match is taken to miss at first */
#define MISS_RATE 0.3f          /* at which that follows the real misses */
#define DOUBTFUL_DISTANCE 10.0f /* frames that one of full doubt counts for */

/* In pixels and grey levels. The last step heeds colour little, which evens out the outline. */
static const struct {
    int stride, tolerance;
} SMOOTHING[] = {{4, 14}, {2, 14}, {1, 30}};

void subject_tracker_start(subject_tracker *tracker, const subject_scene *scene, clip_walk *walk)
{
    const clip_texture rows[] = {
        {&tracker->belief, "belief", GPU_R32F, true},
        {&tracker->key, "key descriptors", GPU_RGBA32UI, true},
        {&tracker->matches, "matches", GPU_RGBA32F, true},
        {&tracker->history, "history", GPU_R8, true},
        {&tracker->plate, "plate", GPU_RGBA8, true},
    };
    for (int i = 0; i < COUNT_OF(rows); i++) {
        subject_scene_add(scene, walk, rows[i]);
        gpu_clear(scene->gpu, *rows[i].texture);
    }
}

/* A new texture, filled as far as the descriptors of `part` reach. */
static gpu_texture *soften(const subject_scene *scene, rect part)
{
    gpu_texture *soft = subject_acquire(scene, "softened colours", GPU_RGBA8);
    gpu_run(scene->gpu, &(gpu_pass){
                            .shader = "subject/soften",
                            .inputs = {{"colour", scene->colour, GPU_LINEAR}},
                            .target = soft,
                            .part = subject_grow(scene, part, REACH_PIXELS),
                            .fetches = 10,
                        });
    return soft;
}

/* Outside `part` all is background. */
static void update_plate(subject_tracker *tracker, const subject_scene *scene,
                         const gpu_texture *layers, rect part)
{
    gpu_texture *plate = subject_acquire(scene, "plate", GPU_RGBA8);
    filter_copy(scene->gpu, scene->colour, plate);
    gpu_run(scene->gpu, &(gpu_pass){
                            .shader = "subject/plate",
                            .inputs = {{"plate", tracker->plate, GPU_LINEAR},
                                       {"layers", layers, GPU_LINEAR},
                                       {"colour", scene->colour},
                                       {"belief", tracker->belief}},
                            .target = plate,
                            .part = part,
                            .fetches = 12,
                        });
    gpu_release(scene->gpu, &tracker->plate);
    tracker->plate = plate;
}

void subject_tracker_take_key(subject_tracker *tracker, const subject_scene *scene)
{
    gpu *gpu = scene->gpu;
    rect whole = {0, 0, scene->width, scene->height};
    gpu_texture *soft = soften(scene, whole);
    gpu_run(gpu,
            &(gpu_pass){
                .shader = "subject/remember",
                .inputs = {{"colour", scene->colour}, {"soft", soft}, {"belief", tracker->belief}},
                .target = tracker->key,
            });
    gpu_texture *still = subject_acquire_cells(scene, "layers");
    gpu_clear(gpu, still);
    gpu_clear(gpu, tracker->plate);
    update_plate(tracker, scene, still, whole);
    gpu_release(gpu, &soft);
    gpu_release(gpu, &still);
    filter_copy(gpu, tracker->belief, tracker->history);
    subject_census census = subject_take_census(scene, tracker->belief, NULL);
    tracker->facts = (subject_facts){census.area > 0,
                                     census.box,
                                     census.box,
                                     .has_key = true,
                                     .usual_area = census.area,
                                     .key_fit = 1,
                                     .usual_miss = FIRST_MISS};
}

/* Finds the object's velocity, and the part of the frame that it may have moved to. */
static void locate(subject_pursuit *step, const motion_cell *cells)
{
    const subject_scene *scene = step->scene;
    subject_facts *facts = &step->tracker->facts;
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
    step->part = subject_grow(scene, box, margin);
}

static global_motion fit_camera(const subject_pursuit *step, motion_cell *cells)
{
    const subject_scene *scene = step->scene;
    for (int i = 0; i < scene->columns * scene->rows; i++) {
        int x = i % scene->columns * SUBJECT_CELL - step->part.x;
        int y = i / scene->columns * SUBJECT_CELL - step->part.y;
        if (x < 0 || y < 0 || x >= step->part.width || y >= step->part.height)
            cells[i].weight *= FAR_WEIGHT;
    }
    return global_motion_fit(cells, scene->columns, scene->rows);
}

static void find_layers(subject_pursuit *step)
{
    const subject_scene *scene = step->scene;
    gpu_texture *subject = subject_acquire_cells(scene, "subject's motion");
    gpu_texture *background = subject_acquire_cells(scene, "background's motion");
    gpu_run(step->gpu, &(gpu_pass){
                           .shader = "subject/survey",
                           .inputs = {{"motion", scene->motion},
                                      {"belief", step->tracker->belief, GPU_LINEAR}},
                           .target = subject,
                           .second_target = background,
                           .fetches = 108,
                       });
    motion_cell *front = gpu_read_new(scene->gpu, subject),
                *back = gpu_read_new(scene->gpu, background);
    global_motion camera = {0};
    if (front && back) {
        locate(step, front);
        camera = fit_camera(step, back);
    }
    const float *velocity = step->tracker->facts.velocity;
    gpu_run(step->gpu, &(gpu_pass){
                           .shader = "subject/spread",
                           .inputs = {{"subject", subject}, {"background", background}},
                           .uniforms = {{"camera", .array = camera.terms[0]},
                                        {"velocity", {velocity[0], velocity[1]}}},
                           .target = step->layers,
                           .second_target = step->camera,
                           .fetches = 242,
                       });
    free(front);
    free(back);
    gpu_release(step->gpu, &subject);
    gpu_release(step->gpu, &background);
}

/* Two rounds, of which the first carries the matches along the flow. Returns the resemblance. */
static gpu_texture *match(const subject_pursuit *step)
{
    const subject_scene *scene = step->scene;
    subject_tracker *tracker = step->tracker;
    rect key = tracker->facts.key_box, whole = {0, 0, scene->width, scene->height};
    gpu_texture *resemblance = subject_acquire(scene, "resemblance", GPU_RG32F);
    gpu_texture *soft = soften(scene, step->part);
    gpu_texture *between = subject_acquire(scene, "matches", GPU_RGBA32F);
    for (int round = 0; round < 2; round++)
        gpu_run(step->gpu, &(gpu_pass){
                               .shader = "subject/match",
                               .inputs = {{"colour", scene->colour},
                                          {"soft", soft},
                                          {"motion", scene->motion},
                                          {"key", tracker->key},
                                          {"matches", round ? between : tracker->matches}},
                               .uniforms = {{"carry", {!round}},
                                            subject_bounds(round ? step->part : whole),
                                            {"subject", {key.x, key.y, key.width, key.height}},
                                            {"stride", {round ? 1 : 3}},
                                            {"seed", {2.0 * scene->number + round}}},
                               .target = round ? tracker->matches : between,
                               .second_target = resemblance,
                               .part = step->part,
                               .fetches = 60,
                           });
    gpu_release(step->gpu, &between);
    gpu_release(step->gpu, &soft);
    return resemblance;
}

static void weigh(const subject_pursuit *step)
{
    const subject_scene *scene = step->scene;
    subject_tracker *tracker = step->tracker;
    const float *velocity = tracker->facts.velocity;
    gpu_run(step->gpu, &(gpu_pass){
                           .shader = "subject/weigh",
                           .inputs = {{"colour", scene->colour},
                                      {"motion", scene->motion},
                                      {"resemblance", step->resemblance},
                                      {"belief", tracker->belief, GPU_LINEAR},
                                      {"history", tracker->history, GPU_LINEAR},
                                      {"plate", tracker->plate, GPU_LINEAR},
                                      {"layers", step->layers, GPU_LINEAR},
                                      {"camera", step->camera, GPU_LINEAR}},
                           .uniforms = {{"velocity", {velocity[0], velocity[1]}},
                                        {"usual_miss", {tracker->facts.usual_miss}},
                                        {"key_fit", {tracker->facts.key_fit}}},
                           .target = step->odds.front,
                           .part = step->part,
                           .fetches = 12,
                       });
}

void subject_tracker_decide(const subject_pursuit *step)
{
    const subject_scene *scene = step->scene;
    subject_tracker *tracker = step->tracker;
    gpu_pair odds = step->odds;
    gpu_clear(step->gpu, tracker->belief);
    for (int i = 0; i < COUNT_OF(SMOOTHING); i++) {
        bool is_last = i == COUNT_OF(SMOOTHING) - 1;
        gpu_run(step->gpu, &(gpu_pass){
                               .shader = "subject/smooth",
                               .inputs = {{"odds", odds.front}, {"colour", scene->colour}},
                               .uniforms = {subject_bounds(step->part),
                                            {"stride", {SMOOTHING[i].stride}},
                                            {"tolerance", {SMOOTHING[i].tolerance}},
                                            {"gain", {is_last ? BELIEF_GAIN : 0}}},
                               .target = is_last ? tracker->belief : odds.back,
                               .part = step->part,
                               .fetches = 19,
                           });
        gpu_swap(&odds);
    }
}

static void update_history(const subject_pursuit *step)
{
    subject_tracker *tracker = step->tracker;
    gpu_texture *history = subject_acquire(step->scene, "history", GPU_R8);
    gpu_clear(step->gpu, history);
    gpu_run(step->gpu, &(gpu_pass){
                           .shader = "subject/history",
                           .inputs = {{"history", tracker->history, GPU_LINEAR},
                                      {"motion", step->scene->motion},
                                      {"belief", tracker->belief}},
                           .target = history,
                           .part = step->part,
                       });
    gpu_release(step->gpu, &tracker->history);
    tracker->history = history;
}

static void take_stock(subject_facts *facts, subject_census census)
{
    float share = census.area / facts->usual_area;
    bool is_hidden = share < HIDDEN_SHARE;
    facts->frames_hidden = is_hidden ? facts->frames_hidden + 1 : 0;
    if (!is_hidden) {
        facts->box = census.box;
        facts->key_fit = census.means[0];
        facts->usual_miss += MISS_RATE * (census.means[1] - facts->usual_miss);
        facts->usual_area += AREA_RATE * (census.area - facts->usual_area);
    }
    float undecided = census.undecided / fmaxf(census.area, 1);
    facts->doubt = fminf(fmaxf(undecided, 1 - fminf(share, 1 / fmaxf(share, 1))), 1);
    facts->distance += 1 + DOUBTFUL_DISTANCE * facts->doubt * facts->doubt;
}

subject_pursuit subject_tracker_begin_step(subject_tracker *tracker, const subject_scene *scene)
{
    gpu *gpu = scene->gpu;
    subject_pursuit step = {
        tracker,
        scene,
        gpu,
        .layers = subject_acquire_cells(scene, "layers"),
        .camera = subject_acquire_cells(scene, "camera's motion"),
        .odds = gpu_acquire_pair(gpu, "log odds", scene->width, scene->height, GPU_R32F)};
    gpu_begin_group(gpu, "object");
    find_layers(&step);
    step.resemblance = match(&step);
    weigh(&step);
    return step;
}

void subject_tracker_end_step(subject_pursuit *step)
{
    subject_tracker *tracker = step->tracker;
    gpu *gpu = step->gpu;
    update_history(step);
    update_plate(tracker, step->scene, step->layers, step->part);
    take_stock(&tracker->facts,
               subject_take_census(step->scene, tracker->belief, step->resemblance));
    gpu_end_group(gpu);
    gpu_release_pair(gpu, &step->odds);
    gpu_release(gpu, &step->resemblance);
    gpu_release(gpu, &step->layers);
    gpu_release(gpu, &step->camera);
}

void subject_tracker_step(subject_tracker *tracker, const subject_scene *scene)
{
    subject_pursuit step = subject_tracker_begin_step(tracker, scene);
    subject_tracker_decide(&step);
    subject_tracker_end_step(&step);
}
