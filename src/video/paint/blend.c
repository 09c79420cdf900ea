#include "video/paint/blend.h"

#include "filter/filter.h"

#include <math.h>

enum {
    FADE_FRAMES = 3,
    CELLS = 100,    /* along the longer side */
    LEAST_CELL = 4, /* pixels */
    CAST_FETCHES = 82,
    KEY_FLOW_FETCHES = 270,
    GAP_FETCHES = 80,
    BLEND_FETCHES = 40,
};

/* The size of the areas that change keys together, as a share of the frame's longer side. */
#define NOISE_PERIOD_SHARE (1.0 / 24)

/* One frame's work. */
typedef struct step {
    paint_blend *blend;
    gpu *gpu;
    paint_view earlier, later;
    int index, length; /* of this frame after the earlier key, and of the later key */
} step;

static int longer_side(const gpu_texture *texture)
{
    return max_int(texture->width, texture->height);
}

static int cell_size(const paint_blend *self)
{
    return max_int(longer_side(self->choice) / CELLS, LEAST_CELL);
}

void paint_blend_start(paint_blend *self, clip_walk *walk, const tracker *tracker)
{
    bool joins = walk->kind == CLIP_JOINING;
    *self = (paint_blend){walk, tracker};
    clip_state_add(&walk->state, (clip_texture){&self->choice, "blend choice", GPU_R8, joins});
    gpu_clear(tracker->gpu, self->choice);
    if (!joins)
        return;
    clip_state_add(&walk->state,
                   (clip_texture){&self->gaps, "gaps", GPU_RGBA32F, true,
                                  .width = divide_up(self->choice->width, cell_size(self)),
                                  divide_up(self->choice->height, cell_size(self))});
    gpu_clear(tracker->gpu, self->gaps);
}

/* Runs a pass that moves `*state` on along the tracker's motion. It has at most three inputs and
 * three uniforms of its own. */
static void advance(const step *step, gpu_pass pass, const char *label, gpu_texture **state)
{
    const tracker *tracker = step->blend->tracker;
    pass.inputs[3] = (gpu_input){"last", *state, GPU_LINEAR};
    pass.inputs[4] = (gpu_input){"motion", tracker->motion};
    pass.uniforms[3] = (gpu_uniform){"fraction", {(double)step->index / step->length}};
    pass.uniforms[4] = (gpu_uniform){"node_size", {1 << tracker->level}};
    pass.uniforms[5] = (gpu_uniform){"cell_size", {cell_size(step->blend)}};
    pass.target = gpu_acquire_like(step->gpu, label, *state, (*state)->format);
    gpu_run(step->gpu, &pass);
    gpu_release(step->gpu, state);
    *state = pass.target;
}

static void choose_key(const step *step)
{
    /* A pixel fades over in equal steps, and must start in time to arrive with the later key. */
    double fade = 1.0 / min_int(FADE_FRAMES, divide_up(step->length, FADE_FRAMES));
    double noise_period = fmax(1, NOISE_PERIOD_SHARE * longer_side(step->blend->choice));
    advance(step,
            (gpu_pass){.shader = "paint/choose_key",
                       .inputs = {{"gaps", step->blend->gaps, GPU_LINEAR}},
                       .uniforms = {{"fade", {fade}},
                                    {"least", {1 - fade * (step->length - step->index)}},
                                    {"noise_period", {noise_period}}}},
            "blend choice", &step->blend->choice);
}

static flow_pyramid pyramid_of(const step *step, const gpu_texture *picture, int level)
{
    gpu_texture *flat = NULL;
    const clip_picture *key = &step->blend->walk->key->picture;
    if (key->channels != 3)
        picture = flat = flow_flatten(step->gpu, "flat paint", picture, key->channels, key->depth);
    flow_pyramid pyramid = flow_pyramid_begin(step->gpu, picture, level);
    flow_pyramid_finish(step->gpu, &pyramid, pyramid.finest);
    gpu_release(step->gpu, &flat);
    return pyramid;
}

/* The gaps are smooth, so a quick flow serves. */
static void measure_gaps(const step *step)
{
    gpu *gpu = step->gpu;
    paint_blend *self = step->blend;
    const clip *clip = self->walk->clip;
    fsy_preset preset =
        clip->params.preset == FSY_PRESET_BEST ? FSY_PRESET_DEFAULT : FSY_PRESET_FAST;
    flow_settings settings = flow_plan_clip(preset, clip->video.width, clip->video.height);
    flow_pyramid earlier = pyramid_of(step, step->earlier.image, settings.finest_searched);
    flow_pyramid later = pyramid_of(step, step->later.image, settings.finest_searched);
    flow_pair flow = flow_search_both(gpu, &earlier, &later, &settings);
    int level = earlier.finest;
    gpu_texture *key_flow = gpu_acquire_like(gpu, "key flow", self->gaps, self->gaps->format);
    gpu_run(gpu, &(gpu_pass){
                     .shader = "paint/key_flow",
                     .inputs = {{"forward", flow.forward, GPU_LINEAR},
                                {"backward", flow.backward, GPU_LINEAR},
                                {"earlier", earlier.levels[level].grey, GPU_LINEAR},
                                {"later", later.levels[level].grey, GPU_LINEAR}},
                     .uniforms = {{"level_size", {1 << level}}, {"cell_size", {cell_size(self)}}},
                     .target = key_flow,
                     .fetches = KEY_FLOW_FETCHES});
    advance(step,
            (gpu_pass){.shader = "paint/gap",
                       .inputs = {{"key_flow", key_flow},
                                  {"earlier_error", step->earlier.error},
                                  {"later_error", step->later.error}},
                       .fetches = GAP_FETCHES},
            "gaps", &self->gaps);
    gpu_release(gpu, &key_flow);
    gpu_release(gpu, &flow.forward);
    gpu_release(gpu, &flow.backward);
    flow_pyramid_release(gpu, &earlier);
    flow_pyramid_release(gpu, &later);
}

static gpu_texture *blend_keys(const step *step)
{
    gpu *gpu = step->gpu;
    const paint_blend *self = step->blend;
    gpu_uniform alpha = {"alpha", {filter_alpha_of(self->walk->key->picture.channels)}};
    gpu_uniform cells = {"cell_size", {cell_size(self)}};
    gpu_texture *casts = gpu_acquire_like(gpu, "casts", self->gaps, self->gaps->format);
    gpu_texture *colours = gpu_acquire_like(gpu, "casts' colours", self->gaps, self->gaps->format);
    gpu_run(gpu,
            &(gpu_pass){.shader = "paint/cast",
                        .inputs = {{"earlier", step->earlier.image}, {"later", step->later.image}},
                        .uniforms = {alpha, cells},
                        .target = casts,
                        .second_target = colours,
                        .fetches = CAST_FETCHES});
    gpu_show_final(gpu, (gpu_view){"cast", casts, GPU_VIEW_FLOW});
    gpu_texture *joined =
        gpu_acquire_like(gpu, "blend", step->earlier.image, step->earlier.image->format);
    gpu_run(gpu, &(gpu_pass){
                     .shader = "paint/blend_keys",
                     .inputs = {{"earlier", step->earlier.image},
                                {"later", step->later.image},
                                {"choice", self->choice},
                                {"gaps", self->gaps, GPU_LINEAR},
                                {"casts", casts},
                                {"colours", colours}},
                     .uniforms = {alpha, cells, {"fraction", {(double)step->index / step->length}}},
                     .target = joined,
                     .fetches = BLEND_FETCHES});
    gpu_release(gpu, &casts);
    gpu_release(gpu, &colours);
    return joined;
}

gpu_texture *paint_blend_step(paint_blend *self, paint_view earlier, paint_view later, int frame)
{
    const clip_walk *walk = self->walk;
    gpu *gpu = walk->clip->gpu;
    int channels = walk->key->picture.channels;
    step step = {self, gpu, earlier, later, frame - walk->first, walk->last - walk->first};
    gpu_begin_group(gpu, "blend");
    measure_gaps(&step);
    choose_key(&step);
    gpu_texture *joined = blend_keys(&step);
    gpu_end_group(gpu);
    gpu_show_final(gpu, (gpu_view){"from earlier key", earlier.image, GPU_VIEW_COLOUR, channels});
    gpu_show_final(gpu, (gpu_view){"from later key", later.image, GPU_VIEW_COLOUR, channels});
    gpu_show_final(gpu, (gpu_view){"blend choice", self->choice, GPU_VIEW_COLOUR, 1});
    gpu_show_final(gpu, (gpu_view){"gap", self->gaps, GPU_VIEW_FLOW});
    return joined;
}
