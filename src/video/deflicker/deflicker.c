#include "video/deflicker/deflicker.h"

#include "clip/cells.h"
#include "filter/push_pull.h"
#include "video/deflicker/blank.h"

enum { COMPARE_FETCHES = 24 };

/* For push-pull. With a larger share, far cells count more. */
#define STATISTICS_SHARE 0.5f
#define BROAD_SHARE 0.125f

typedef struct deflickerer {
    gpu_texture *running_mean; /* with its weight in frames as alpha */
    gpu_texture *flicker, *later_flicker;
    bool is_blank; /* the styled frame of this step */
} deflickerer;

static clip_frame read_frame(const clip *clip, int number, int step)
{
    clip_frame frame = clip_read_frame(clip, number, step);
    frame.edited =
        clip_read_picture(clip, (fsy_request){FSY_INPUT_STYLED, number, .step = step}, "styled");
    return frame;
}

static void start(clip_walk *walk, const clip_frame *frame)
{
    (void)frame;
    deflickerer *self = walk->method;
    clip_state_add(&walk->state, (clip_texture){&self->running_mean, "running mean", GPU_RGBA32F,
                                                .is_carried = true});
    clip_state_add(&walk->state, (clip_texture){&self->flicker, "flicker", GPU_RGBA16F,
                                                .later = &self->later_flicker});
}

static gpu_input styled_of(const clip_frame *frame)
{
    return (gpu_input){"styled", frame->edited.texture, GPU_LINEAR};
}

static gpu_uniform channels_of(const clip_frame *frame)
{
    return (gpu_uniform){"channels", {frame->edited.channels}};
}

/* Runs a pass over cells that compares the styled frame with `other`, and smooths the result by
 * push-pull, so that a flat cell goes by its surroundings. */
static gpu_texture *compare_cells(const clip *clip, const char *shader, const clip_frame *frame,
                                  gpu_input other)
{
    gpu_texture *cells = clip_acquire_cells(clip, shader, DEFLICKER_CELL);
    gpu_run(clip->gpu, &(gpu_pass){.shader = shader,
                                   .defines = DEFLICKER_DEFINES,
                                   .inputs = {styled_of(frame), other},
                                   .uniforms = {channels_of(frame)},
                                   .target = cells,
                                   .fetches = DEFLICKER_CELL * DEFLICKER_CELL});
    filter_push_pull(clip->gpu, &cells, FILTER_BINOMIAL, STATISTICS_SHARE);
    return cells;
}

static void measure_flicker(const clip *clip, deflickerer *self, const clip_frame *frame,
                            const clip_frame *previous, const gpu_texture *flow)
{
    gpu *gpu = clip->gpu;
    gpu_texture *response =
        compare_cells(clip, "deflicker/response", frame, (gpu_input){"frame", frame->colour});
    gpu_texture *difference = clip_acquire(clip, "styled difference", GPU_RGBA32F);
    gpu_texture *change = clip_acquire(clip, "footage change", GPU_RGBA32F);
    gpu_run(gpu, &(gpu_pass){.shader = "deflicker/compare",
                             .defines = DEFLICKER_DEFINES,
                             .inputs = {styled_of(frame),
                                        {"frame", frame->colour},
                                        {"previous", previous->colour, GPU_LINEAR},
                                        {"flow", flow},
                                        {"response", response, GPU_LINEAR},
                                        {"running_mean", self->running_mean, GPU_LINEAR}},
                             .uniforms = {channels_of(frame)},
                             .target = difference,
                             .second_target = change,
                             .fetches = COMPARE_FETCHES});
    gpu_run(gpu, &(gpu_pass){.shader = "deflicker/estimate_flicker",
                             .inputs = {{"difference", difference}, {"change", change}},
                             .target = self->flicker,
                             .fetches = COMPARE_FETCHES});
    gpu_release(gpu, &response);
    gpu_release(gpu, &difference);
    gpu_release(gpu, &change);
}

static void correct(const clip *clip, const clip_frame *frame, bool is_blank,
                    const gpu_texture *flicker, gpu_texture *mean)
{
    gpu *gpu = clip->gpu;
    gpu_texture *broad = clip_acquire_cells(clip, "broad flicker", DEFLICKER_CELL);
    gpu_texture *brightness = clip_acquire_cells(clip, "broad brightness", DEFLICKER_CELL);
    gpu_run(gpu, &(gpu_pass){.shader = "deflicker/sum_flicker",
                             .defines = DEFLICKER_DEFINES,
                             .inputs = {styled_of(frame), {"flicker", flicker}},
                             .uniforms = {channels_of(frame)},
                             .target = broad,
                             .second_target = brightness,
                             .fetches = DEFLICKER_CELL * DEFLICKER_CELL});
    filter_push_pull(gpu, &broad, FILTER_BINOMIAL, BROAD_SHARE);
    filter_push_pull(gpu, &brightness, FILTER_BINOMIAL, BROAD_SHARE);
    /* An exponential moving average, with the mean age of an even window. */
    double memory = (clip->params.window - 1.0) / (clip->params.window + 1.0);
    gpu_run(gpu,
            &(gpu_pass){
                .shader = "deflicker/correct",
                .defines = DEFLICKER_DEFINES,
                .inputs = {styled_of(frame),
                           {"flicker", flicker},
                           {"broad", broad, GPU_LINEAR},
                           {"brightness", brightness, GPU_LINEAR}},
                .uniforms = {channels_of(frame), {"memory", {memory}}, {"is_blank", {is_blank}}},
                .target = mean});
    gpu_release(gpu, &broad);
    gpu_release(gpu, &brightness);
}

static void step(clip_walk *walk, const clip_frame *frame, const clip_frame *previous,
                 const clip_motion *motion)
{
    const clip *clip = walk->clip;
    deflickerer *self = walk->method;
    self->is_blank = deflicker_is_blank(clip, frame->number, walk->direction);
    gpu_begin_group(clip->gpu, "running mean");
    if (motion)
        measure_flicker(clip, self, frame, previous, motion->flow);
    else
        gpu_clear(clip->gpu, self->flicker);
    correct(clip, frame, self->is_blank, self->flicker, self->running_mean);
    gpu_end_group(clip->gpu);
    gpu_show_final(clip->gpu,
                   (gpu_view){walk->kind == CLIP_STORING ? "mean of later" : "mean of earlier",
                              self->running_mean, GPU_VIEW_COLOUR, 3});
}

/* How far a value above white may rise: one stop, measured on the transfer curve. Plain floats
 * may have any scale, and so get no limit. */
static double most_rise(fsy_light light)
{
    float values[] = {2, 4};
    for (int i = 0; i < COUNT_OF(values); i++)
        curve_encode_pixel(curve_for_matching(light), &values[i], 1);
    return light & FSY_LIGHT_LINEAR ? values[1] - values[0] : 1e30;
}

static void emit(clip_walk *walk, const clip_frame *frame, const clip_motion *motion,
                 clip_outputs *outputs)
{
    (void)motion;
    const clip *clip = walk->clip;
    const deflickerer *self = walk->method;
    gpu *gpu = clip->gpu;
    fsy_light light = frame->edited.depth == FSY_F32 ? clip->video.styled_light : 0;
    gpu_texture *flicker = clip_acquire(clip, "blended flicker", GPU_RGBA32F);
    gpu_texture *mean = clip_acquire(clip, "corrected", GPU_RGBA32F);
    outputs->result = frame->edited;
    outputs->result.texture = clip_acquire(clip, "result", frame->edited.texture->format);
    /* No share of a blank frame is worth keeping. */
    float strength = self->is_blank && clip->params.strength > 0 ? 1 : clip->params.strength;
    outputs->doubt = self->is_blank;
    gpu_begin_group(gpu, "join");
    gpu_run(gpu, &(gpu_pass){.shader = "deflicker/blend_walks",
                             .inputs = {{"earlier", self->flicker}, {"later", self->later_flicker}},
                             .target = flicker});
    correct(clip, frame, self->is_blank, flicker, mean);
    gpu_input corrected = {"corrected", mean, GPU_LINEAR};
    gpu_texture *contrast = compare_cells(clip, "deflicker/measure_contrast", frame, corrected);
    gpu_run(gpu, &(gpu_pass){
                     .shader = "deflicker/restore_contrast",
                     .defines = DEFLICKER_DEFINES,
                     .inputs = {styled_of(frame), corrected, {"contrast", contrast, GPU_LINEAR}},
                     .uniforms = {channels_of(frame),
                                  {"strength", {strength}},
                                  {"rise", {most_rise(light)}},
                                  {"is_premultiplied", {(light & FSY_LIGHT_PREMULTIPLIED) != 0}}},
                     .target = outputs->result.texture});
    gpu_end_group(gpu);
    gpu_show_final(gpu, (gpu_view){"frames averaged", flicker, GPU_VIEW_HEAT, .channel = 3,
                                   .range = {(float)clip->params.window}});
    gpu_release(gpu, &flicker);
    gpu_release(gpu, &mean);
    gpu_release(gpu, &contrast);
}

const clip_method deflicker_method = {
    .revisions = {"deflicker 4", "deflicker 3", "deflicker 2", "deflicker 1"},
    .facts = {.inputs = FSY_INPUT_BIT(FSY_INPUT_STYLED) | FSY_INPUT_BIT(FSY_INPUT_FLOW),
              .needs_whole_shots = true,
              .results_like = FSY_INPUT_STYLED,
              .spooled_bytes = 12},
    .settings = CLIP_DEFLICKER_SETTINGS,
    .needs_only_flow = true,
    .size = sizeof(deflickerer),
    .read = read_frame,
    .start = start,
    .step = step,
    .emit = emit,
};
