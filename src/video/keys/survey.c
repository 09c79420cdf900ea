#include "video/keys/survey.h"

#include "filter/filter.h"

#include <math.h>

enum {
    SMALL_PIXELS = 192 * 108,
    CELL_PIXELS = 4,              /* of the small frame, along a side */
    GRADIENT_STEPS_A_SIDE = 1024, /* finer detail than this is mostly grain */
    ADVECT_FETCHES = 19,
    MEASURE_FETCHES = 200,
    AGE_VIEW_RANGE = 100, /* frames */
};

typedef struct surveyor {
    gpu_texture *points, *ages, *later_ages;
} surveyor;

survey_clip survey_clip_of(const clip *full)
{
    const fsy_video *video = &full->video;
    double scale = fmin(1, sqrt(SMALL_PIXELS / ((double)video->width * video->height)));
    survey_clip both = {*full, *full};
    both.small.video = (fsy_video){
        .width = max_int((int)lround(video->width * scale), 1),
        .height = max_int((int)lround(video->height * scale), 1),
        .user = video->user,
        .spool = video->spool,
        .fetch = video->fetch,
        .progress = video->progress,
    };
    both.small.params.passes = 0;
    return both;
}

static clip_frame read_small(const clip *small, int number, int step)
{
    const clip *full = &((const survey_clip *)small)->full;
    clip_frame frame = {.number = number};
    fsy_image image;
    if (!clip_borrow(full, (fsy_request){FSY_INPUT_FRAME, number, .step = step}, &image))
        return frame;
    gpu_begin_group(small->gpu, "inputs");
    frame.edited.texture =
        flow_upload_frame(small->gpu, "frame", &image, curve_for_matching(full->video.frame_light));
    frame.colour = clip_acquire(small, "small frame", frame.edited.texture->format);
    filter_resize(small->gpu, frame.edited.texture, FILTER_NO_ALPHA, frame.colour);
    frame.pyramid = flow_pyramid_create(small->gpu, frame.colour, 0);
    gpu_end_group(small->gpu);
    return frame;
}

static void start(clip_walk *walk, const clip_frame *frame)
{
    surveyor *self = walk->method;
    clip_state_add(&walk->state, (clip_texture){&self->points, "points", GPU_RGBA32F});
    clip_state_add(&walk->state,
                   (clip_texture){&self->ages, "ages", GPU_R32F, .later = &self->later_ages,
                                  .width = divide_up(frame->colour->width, CELL_PIXELS),
                                  .height = divide_up(frame->colour->height, CELL_PIXELS)});
    gpu_clear(walk->clip->gpu, self->points);
}

static void step(clip_walk *walk, const clip_frame *frame, const clip_frame *previous,
                 const clip_motion *motion)
{
    (void)frame, (void)previous;
    gpu *gpu = walk->clip->gpu;
    surveyor *self = walk->method;
    if (motion) {
        gpu_texture *moved = clip_acquire(walk->clip, "points", GPU_RGBA32F);
        gpu_run(gpu, &(gpu_pass){.shader = "keys/advect_points",
                                 .inputs = {{"points", self->points},
                                            {"flow", motion->flow},
                                            {"onward", motion->onward}},
                                 .target = moved,
                                 .fetches = ADVECT_FETCHES});
        gpu_release(gpu, &self->points);
        self->points = moved;
    }
    gpu_run(gpu, &(gpu_pass){.shader = "keys/sample_ages",
                             .inputs = {{"points", self->points}},
                             .uniforms = {{"cells", {self->ages->width, self->ages->height}}},
                             .target = self->ages});
    gpu_show_final(
        gpu, (gpu_view){"time in view", self->points, GPU_VIEW_HEAT, .range = {AGE_VIEW_RANGE}});
}

static void emit(clip_walk *walk, const clip_frame *frame, const clip_motion *motion,
                 clip_outputs *outputs)
{
    gpu *gpu = walk->clip->gpu;
    const surveyor *self = walk->method;
    const gpu_texture *picture = frame->edited.texture;
    gpu_texture *cells = gpu_acquire_like(gpu, "survey", self->ages, GPU_RGBA32F);
    int gradient_step = divide_up(max_int(picture->width, picture->height), GRADIENT_STEPS_A_SIDE);
    int length = max_int(self->points->width, self->points->height);
    /* At the first frame the points are all zeros, and so stand for a still flow. */
    gpu_run(gpu,
            &(gpu_pass){.shader = "keys/measure_cells",
                        .inputs = {{"before", self->ages},
                                   {"after", self->later_ages},
                                   {"flow", motion ? motion->flow : self->points},
                                   {"picture", picture}},
                        .uniforms = {{"speed_unit", {length}}, {"gradient_step", {gradient_step}}},
                        .target = cells,
                        .fetches = MEASURE_FETCHES});
    outputs->result = (clip_picture){cells, 4, FSY_F32};
}

const clip_method survey_method = {
    .revisions = {"survey 2", "survey 1"},
    .makes_data = true,
    .size = sizeof(surveyor),
    .start = start,
    .step = step,
    .emit = emit,
    .read = read_small,
};
