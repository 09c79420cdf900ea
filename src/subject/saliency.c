#include "subject/saliency.h"

#include "flow/global_motion.h"
#include "subject/cells.h"
#include "subject/geodesic.h"

#include <math.h>
#include <stdlib.h>

enum { STRIDE_COUNT = 3, GEODESIC_ROUNDS = 3 };

/* Frames ahead. A near one shows fast limbs, and a far one a slow body and planted feet. */
static const int STRIDES[][STRIDE_COUNT] = {
    [FSY_PRESET_DEFAULT] = {1, 3, SUBJECT_LOOK_AHEAD},
    [FSY_PRESET_FAST] = {2, SUBJECT_LOOK_AHEAD},
    [FSY_PRESET_BEST] = {1, 3, SUBJECT_LOOK_AHEAD},
};

static const flow_effort FINEST_EFFORT = {.rounds = 2, .samples = 4};
static const flow_effort COARSER_EFFORT = {.rounds = 3, .samples = 12};
#define AGREED_PIXELS 0.3f

#define INNER_WEIGHT 0.2f    /* in the camera's fit, of the middle, where a subject is likeliest */
#define LOCKED_CHANGE 0.12f  /* the share of the border that may change before a locked camera */
#define PEAK_SHARE 0.005f    /* of the cells are more salient than the peak */
#define CALM_SHARE 0.3f      /* of the cells are less salient than the noise */
#define LEAST_THRESHOLD 0.3f /* pixels */
#define THRESHOLD_OF_PEAK 0.25f
#define THRESHOLD_OF_NOISE 4.0f

typedef struct finder {
    gpu *gpu;
    flow_settings settings;
    flow_pyramid key;
    int width, height, columns, rows;
    gpu_pair evidence;
} finder;

static gpu_texture *acquire(const finder *self, const char *label)
{
    return gpu_acquire(self->gpu, label, self->width, self->height, GPU_RGBA32F);
}

/* False if the camera is locked. Plain walls have no flow to fit, so only their change can tell. */
static bool fit_camera(const finder *self, const gpu_texture *ahead, global_motion *camera)
{
    gpu_texture *change =
        gpu_acquire(self->gpu, "changed share", self->columns, self->rows, GPU_R32F);
    motion_cell *cells = subject_reduce_cells(
        self->gpu, self->columns, self->rows,
        (gpu_pass){.shader = "subject/look_ahead_cells",
                   .inputs = {{"ahead", ahead},
                              {"gradients", self->key.levels[self->key.finest].gradients},
                              {"evidence", self->evidence.front}},
                   .second_target = change});
    float *changed_shares = gpu_read_new(self->gpu, change);
    float changed = 0, border = 0;
    for (int i = 0; cells && changed_shares && i < self->columns * self->rows; i++) {
        int x = i % self->columns, y = i / self->columns;
        int inset = min_int(min_int(x, self->columns - 1 - x), y);
        if (inset <= self->rows / 8) {
            changed += changed_shares[i];
            border++;
        } else {
            cells[i].weight *= INNER_WEIGHT;
        }
    }
    bool moves = changed > LOCKED_CHANGE * border;
    *camera = moves ? global_motion_fit(cells, self->columns, self->rows) : (global_motion){0};
    free(cells);
    free(changed_shares);
    gpu_release(self->gpu, &change);
    return moves;
}

/* A new texture: the flow less the camera's motion (xy), and two confidences in it (zw). */
static gpu_texture *find_residual(const finder *self, const flow_pyramid *later)
{
    gpu *gpu = self->gpu;
    int level = self->settings.finest_searched;
    flow_pair flow = flow_search_both(gpu, &self->key, later, &self->settings);
    gpu_input gradients = {"gradients", self->key.levels[level].gradients};
    gpu_input from = {"key", self->key.levels[level].grey, GPU_LINEAR};
    gpu_input to = {"later", later->levels[level].grey, GPU_LINEAR};
    gpu_texture *ahead = acquire(self, "flow ahead"), *residual = acquire(self, "residual motion");
    gpu_run(gpu, &(gpu_pass){.shader = "subject/look_ahead",
                             .inputs = {gradients,
                                        from,
                                        to,
                                        {"flow", flow.forward},
                                        {"reverse", flow.backward, GPU_LINEAR}},
                             .target = ahead});
    global_motion camera;
    bool is_locked = !fit_camera(self, ahead, &camera);
    gpu_run(gpu, &(gpu_pass){.shader = "subject/residual_motion",
                             .inputs = {from, to, {"ahead", ahead}},
                             .uniforms = {{"camera", .array = camera.terms[0]},
                                          {"cells", {self->columns, self->rows}},
                                          {"is_locked", {is_locked}}},
                             .target = residual});
    gpu_show_final(gpu, (gpu_view){"subject motion", residual, GPU_VIEW_FLOW});
    gpu_release(gpu, &flow.forward);
    gpu_release(gpu, &flow.backward);
    gpu_release(gpu, &ahead);
    return residual;
}

/* The saliency above which a pixel is the subject's: well below its peak and above the noise. */
static float find_threshold(const finder *self, const gpu_texture *residual,
                            const gpu_texture *distances)
{
    subject_texel *cells = subject_reduce_cells(
        self->gpu, self->columns, self->rows,
        (gpu_pass){.shader = "subject/saliency_cells",
                   .inputs = {{"residual", residual}, {"distances", distances}}});
    if (!cells)
        return LEAST_THRESHOLD;
    int count = self->columns * self->rows;
    float noise = subject_quantile(cells, count, 0, CALM_SHARE);
    float peak = subject_quantile(cells, count, 1, 1 - PEAK_SHARE);
    free(cells);
    return fmaxf(LEAST_THRESHOLD, THRESHOLD_OF_PEAK * peak + THRESHOLD_OF_NOISE * noise);
}

static void add_evidence(finder *self, const gpu_texture *later_colour, double share)
{
    gpu *gpu = self->gpu;
    flow_pyramid later = flow_pyramid_begin(gpu, later_colour, self->settings.finest_searched);
    flow_pyramid_finish(gpu, &later, later.finest);
    gpu_texture *residual = find_residual(self, &later), *costs = acquire(self, "motion's costs");
    gpu_run(gpu, &(gpu_pass){.shader = "subject/motion_costs",
                             .inputs = {{"residual", residual}},
                             .target = costs});
    gpu_texture *distances =
        subject_geodesic_distance(gpu, costs, SUBJECT_SUM_OF_COSTS, GEODESIC_ROUNDS);
    float threshold = find_threshold(self, residual, distances);
    gpu_run(gpu, &(gpu_pass){.shader = "subject/saliency",
                             .inputs = {{"residual", residual},
                                        {"distances", distances},
                                        {"evidence", self->evidence.front}},
                             .uniforms = {{"threshold", {threshold}}, {"share", {share}}},
                             .target = self->evidence.back});
    gpu_swap(&self->evidence);
    gpu_release(gpu, &distances);
    gpu_release(gpu, &costs);
    gpu_release(gpu, &residual);
    flow_pyramid_release(gpu, &later);
}

static void look_ahead(finder *self, const clip_walk *walk, const clip_frame *frame)
{
    const clip *clip = walk->clip;
    int strides[STRIDE_COUNT], count = 0;
    for (int i = 0; i < STRIDE_COUNT; i++) {
        int stride = min_int(STRIDES[clip->params.preset][i], abs(walk->last - walk->first));
        if (stride > (count ? strides[count - 1] : 0))
            strides[count++] = stride;
    }
    if (gpu_is_warming_up(self->gpu)) {
        add_evidence(self, frame->colour, 1);
        return;
    }
    for (int i = 0; i < count; i++) {
        clip_frame later = clip_read_coarse_frame(clip, walk->first + walk->direction * strides[i],
                                                  walk->direction, FLOW_MAX_LEVELS);
        if (gpu_status(self->gpu) == FSY_OK)
            add_evidence(self, later.colour, 1.0 / count);
        clip_frame_release(self->gpu, &later);
    }
}

gpu_texture *subject_find_saliency(const subject_scene *scene, const clip_walk *walk,
                                   const clip_frame *frame)
{
    gpu *gpu = scene->gpu;
    finder self = {gpu, .key = flow_pyramid_begin(gpu, frame->colour, ilogb(scene->scale) + 1)};
    flow_pyramid_finish(gpu, &self.key, self.key.finest);
    self.settings = (flow_settings){self.key.finest, FINEST_EFFORT, COARSER_EFFORT,
                                    .agreed_pixels = AGREED_PIXELS};
    self.width = self.key.levels[self.key.finest].grey->width;
    self.height = self.key.levels[self.key.finest].grey->height;
    self.columns = divide_up(self.width, SUBJECT_CELL);
    self.rows = divide_up(self.height, SUBJECT_CELL);
    self.evidence = gpu_acquire_pair(gpu, "motion's evidence", self.width, self.height, GPU_RG32F);
    gpu_clear(gpu, self.evidence.front);
    look_ahead(&self, walk, frame);
    gpu_show_final(
        gpu, (gpu_view){"subject saliency", self.evidence.front, GPU_VIEW_HEAT, .range = {1}});
    gpu_release(gpu, &self.evidence.back);
    flow_pyramid_release(gpu, &self.key);
    return self.evidence.front;
}
