/* Coarse to fine, with both directions in step: each pass reads what the last one found for the
 * other direction, and neither goes first. */
#include "flow/flow.h"

#include "base/maths.h"

#include <math.h>

enum {
    WAYS = 2,
    PATCH_STRIDE = 4, /* pixels */
    PATCH_CENTRE = PATCH_STRIDE / 2,
    PATCH_FETCHES = 26,
    CANDIDATES = 16, /* besides the random samples */
    MEDIAN_FETCHES = 26,
};

/* Of the Jacobi iteration's error, the share that a sweep leaves, for Chebyshev's weights. */
#define SPECTRAL_RADIUS 0.99
#define COARSEST_LENGTH_COST 0.15 /* for each pixel of a motion's length */
/* Compression and rounding leave errors that no halving averages away. */
#define LEAST_NOISE_SHARE 0.05

/* A texture for each direction. */
typedef struct both {
    gpu_texture *way[WAYS];
} both;

typedef struct estimator {
    gpu *gpu;
    const flow_settings *settings;
    int level;
    flow_effort effort;
    flow_level frames[WAYS]; /* at that level; a direction starts from the frame of its index */
    both flow;               /* of pixels, or during the search of patches */
    gpu_texture *camera;
    bool is_coarsest;
} estimator;

static both acquire_both(gpu *gpu, const char *label, int width, int height, gpu_format format)
{
    gpu_pair pair = gpu_acquire_pair(gpu, label, width, height, format);
    return (both){{pair.front, pair.back}};
}

static both acquire_at_level(const estimator *self, const char *label, gpu_format format)
{
    const gpu_texture *grey = self->frames[0].grey;
    return acquire_both(self->gpu, label, grey->width, grey->height, format);
}

static void replace(gpu *gpu, both *kept, both next)
{
    for (int way = 0; way < WAYS; way++)
        gpu_release(gpu, &kept->way[way]);
    *kept = next;
}

static void release(gpu *gpu, both *kept)
{
    replace(gpu, kept, (both){0});
}

/* Each halving averages four pixels. So texture too faint to see at full size stands out at a
 * coarse level, and must not be taken for noise there. */
static double noise_share(int level)
{
    return fmax(pow(0.25, level), LEAST_NOISE_SHARE);
}

static void search_round(estimator *self, int round, both confidence)
{
    /* A guess from the coarser level fits badly until it has been refined. Any repeat of its
     * pattern that a sample happened to land on would beat it. The coarsest level has no guess. */
    int samples = round == 0 && !self->is_coarsest ? 0 : self->effort.samples;
    int seed = round * FLOW_MAX_LEVELS + self->level;
    both patches = acquire_both(self->gpu, "flow patches", confidence.way[0]->width,
                                confidence.way[0]->height, GPU_RGBA32F);
    for (int way = 0; way < WAYS; way++)
        gpu_run(self->gpu,
                &(gpu_pass){
                    .shader = "flow/search",
                    .label = "flow search",
                    .inputs = {{"from", self->frames[way].grey},
                               {"gradients", self->frames[way].gradients},
                               {"to", self->frames[!way].grey, GPU_LINEAR},
                               {"to_nearest", self->frames[!way].grey},
                               {"guesses", self->flow.way[way]},
                               {"reverse", self->flow.way[!way]},
                               {"camera", self->camera}},
                    .uniforms = {{"is_first_round", {round == 0}},
                                 {"direction", {way}},
                                 {"stride", {PATCH_STRIDE}},
                                 {"samples", {samples}},
                                 {"length_cost", {self->is_coarsest ? COARSEST_LENGTH_COST : 0}},
                                 {"noise_share", {noise_share(self->level)}},
                                 {"seed", {seed}}},
                    .target = patches.way[way],
                    .second_target = confidence.way[way],
                    .fetches = PATCH_FETCHES * (CANDIDATES + samples)});
    replace(self->gpu, &self->flow, patches);
}

/* llvmpipe compiles a shader again for a texture with a side that is a power of two. A spare patch
 * repeats the last, and costs far less. */
static int patches_across(int pixels)
{
    int patches = divide_up(pixels, PATCH_STRIDE);
    while ((patches & (patches - 1)) == 0)
        patches++;
    return patches;
}

/* Turns the coarser level's flow into this level's patches, and fits the next level's camera. */
static void search(estimator *self, bool is_last)
{
    const gpu_texture *grey = self->frames[0].grey;
    both confidence = acquire_both(self->gpu, "flow confidence", patches_across(grey->width),
                                   patches_across(grey->height), GPU_R8);
    for (int round = 0; round < self->effort.rounds; round++)
        search_round(self, round, confidence);
    if (!is_last)
        gpu_run(self->gpu, &(gpu_pass){.shader = "flow/camera",
                                       .label = "flow camera",
                                       .inputs = {{"patches", self->flow.way[0]},
                                                  {"confidence", confidence.way[0]},
                                                  {"reverse_patches", self->flow.way[1]},
                                                  {"reverse_confidence", confidence.way[1]}},
                                       .target = self->camera});
    release(self->gpu, &confidence);
}

/* What the flow holds so far: patches of this level, or pixels of the coarser one. */
typedef struct cell_grid {
    double spacing, first_centre, scale;
} cell_grid;

static const cell_grid PATCHES = {PATCH_STRIDE, PATCH_CENTRE, 1}, COARSER_PIXELS = {2, 0.5, 2};

static void densify(gpu *gpu, flow_level from, flow_level to, cell_grid grid,
                    const gpu_texture *cells, gpu_texture *dense)
{
    gpu_run(gpu, &(gpu_pass){
                     .shader = "flow/densify",
                     .inputs = {{"from", from.grey}, {"to", to.grey, GPU_LINEAR}, {"cells", cells}},
                     .uniforms = {{"spacing", {grid.spacing}},
                                  {"first_centre", {grid.first_centre}},
                                  {"scale", {grid.scale}}},
                     .target = dense});
}

/* Chebyshev's sweeps from `start`, which stays as it is. Returns a new texture. */
static gpu_texture *relax(gpu *gpu, const gpu_texture *start, gpu_pair system, int sweeps)
{
    const double squared = SPECTRAL_RADIUS * SPECTRAL_RADIUS;
    double momentum = 1;
    gpu_pair flow = gpu_acquire_pair(gpu, "flow", start->width, start->height, GPU_RGBA32F);
    for (int sweep = 0; sweep < sweeps; sweep++) {
        gpu_run(gpu, &(gpu_pass){.shader = "flow/relax",
                                 .inputs = {{"flow", sweep == 0 ? start : flow.front},
                                            {"matrix", system.front},
                                            {"links", system.back}},
                                 .uniforms = {{"momentum", {momentum}}},
                                 .target = flow.back});
        gpu_swap(&flow);
        momentum = sweep == 0 ? 2 / (2 - squared) : 4 / (4 - squared * momentum);
    }
    gpu_release(gpu, &flow.back);
    return flow.front;
}

static both refine(estimator *self, both flow, both matched)
{
    const gpu_texture *grey = self->frames[0].grey;
    gpu_pair system =
        gpu_acquire_pair(self->gpu, "flow system", grey->width, grey->height, GPU_RGBA32F);
    both refined;
    for (int way = 0; way < WAYS; way++) {
        gpu_run(self->gpu, &(gpu_pass){.shader = "flow/linearise",
                                       .inputs = {{"from", self->frames[way].gradients},
                                                  {"to", self->frames[!way].gradients, GPU_LINEAR},
                                                  {"flow", flow.way[way]},
                                                  {"reverse", flow.way[!way]},
                                                  {"matched", matched.way[way]}},
                                       .target = system.front,
                                       .second_target = system.back});
        refined.way[way] = relax(self->gpu, flow.way[way], system, self->effort.sweeps);
    }
    gpu_release_pair(self->gpu, &system);
    return refined;
}

static both median(estimator *self, both flow, both matched, gpu_format format)
{
    const gpu_texture *grey = self->frames[0].grey;
    gpu_texture *rated = gpu_acquire_like(self->gpu, "flow confidence", grey, GPU_RGBA32F);
    both filtered = acquire_at_level(self, "flow", format);
    for (int way = 0; way < WAYS; way++) {
        gpu_run(self->gpu, &(gpu_pass){.shader = "flow/confidence",
                                       .label = "flow confidence",
                                       .inputs = {{"flow", flow.way[way]},
                                                  {"reverse", flow.way[!way]},
                                                  {"matched", matched.way[way]},
                                                  {"reverse_matched", matched.way[!way]}},
                                       .target = rated});
        gpu_run(self->gpu,
                &(gpu_pass){.shader = "flow/median",
                            .label = "flow median",
                            .inputs = {{"flow", rated}, {"colour", self->frames[way].grey}},
                            .uniforms = {{"agreed_pixels", {self->settings->agreed_pixels}}},
                            .target = filtered.way[way],
                            .fetches = MEDIAN_FETCHES});
    }
    gpu_release(self->gpu, &rated);
    return filtered;
}

/* At full size only the motion is kept. */
static gpu_format format_of_level(int level)
{
    return level == 0 ? GPU_RG32F : GPU_RGBA32F;
}

static void estimate_level(estimator *self, bool is_last)
{
    self->effort = is_last ? self->settings->finest : self->settings->coarser;
    if (self->is_coarsest) /* it has no guess, even where it is the only level */
        self->effort.rounds = self->settings->coarser.rounds + is_last;
    search(self, is_last);
    gpu_format format = format_of_level(self->level);
    both matched = acquire_at_level(self, "flow", GPU_RGBA32F);
    for (int way = 0; way < WAYS; way++)
        densify(self->gpu, self->frames[way], self->frames[!way], PATCHES, self->flow.way[way],
                matched.way[way]);
    if (self->effort.warps == 0)
        replace(self->gpu, &self->flow, median(self, matched, matched, format));
    for (int warp = 0; warp < self->effort.warps; warp++) {
        replace(self->gpu, &self->flow, refine(self, warp == 0 ? matched : self->flow, matched));
        replace(self->gpu, &self->flow, median(self, self->flow, matched, format));
    }
    release(self->gpu, &matched);
}

int flow_searched_level(const flow_pyramid *pyramid, const flow_settings *settings)
{
    return min_int(settings->finest_searched, pyramid->level_count - 1);
}

flow_pair flow_search_both(gpu *gpu, const flow_pyramid *first, const flow_pyramid *second,
                           const flow_settings *settings)
{
    gpu_begin_group(gpu, "flow");
    int side = patches_across(1);
    estimator self = {gpu, settings,
                      .flow = acquire_both(gpu, "no motion", side, side, GPU_RGBA32F),
                      .camera = gpu_acquire(gpu, "flow camera", 2, WAYS, GPU_RGBA32F)};
    for (int way = 0; way < WAYS; way++)
        gpu_clear(gpu, self.flow.way[way]);
    gpu_clear(gpu, self.camera);
    int coarsest = first->level_count - 1, finest = flow_searched_level(first, settings);
    for (self.level = coarsest; self.level >= finest; self.level--) {
        self.is_coarsest = self.level == coarsest;
        self.frames[0] = (self.level == finest ? first->levels : first->smooth)[self.level];
        self.frames[1] = (self.level == finest ? second->levels : second->smooth)[self.level];
        estimate_level(&self, self.level == finest);
    }
    gpu_release(gpu, &self.camera);
    gpu_end_group(gpu);
    return (flow_pair){self.flow.way[0], self.flow.way[1]};
}

gpu_texture *flow_acquire(gpu *gpu, const flow_pyramid *pyramid, int level)
{
    const gpu_texture *grey = pyramid->levels[level].grey;
    return gpu_acquire_like(gpu, "flow", grey, format_of_level(level));
}

void flow_enlarge(gpu *gpu, const flow_pyramid *from, const flow_pyramid *to, int level,
                  gpu_texture **flow)
{
    while (level-- > from->finest) {
        gpu_texture *larger = flow_acquire(gpu, from, level);
        densify(gpu, from->levels[level], to->levels[level], COARSER_PIXELS, *flow, larger);
        gpu_release(gpu, flow);
        *flow = larger;
    }
}

flow_pair flow_estimate_both(gpu *gpu, flow_pyramid *first, flow_pyramid *second,
                             const flow_settings *settings)
{
    int level = flow_searched_level(first, settings);
    flow_pyramid_finish(gpu, first, level);
    flow_pyramid_finish(gpu, second, level);
    flow_pair flow = flow_search_both(gpu, first, second, settings);
    flow_enlarge(gpu, first, second, level, &flow.forward);
    flow_enlarge(gpu, second, first, level, &flow.backward);
    return flow;
}
