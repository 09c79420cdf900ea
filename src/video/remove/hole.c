#include "video/remove/hole.h"

#include "clip/curve.h"
#include "clip/plan.h"
#include "filter/push_pull.h"

enum {
    CELLS_ALONG = 120,   /* the frame's longer side */
    LEAST_CELL_SIDE = 4, /* pixels */
    MARGINS_ALONG = 400, /* the frame's longer side */
    LEAST_MARGIN = 2,    /* pixels */
};

#define COVER_SHARE 0.125f /* for push-pull */

static int longer_side(const clip *clip)
{
    return max_int(clip->video.width, clip->video.height);
}

gpu_uniform remove_cell_side(const clip *clip)
{
    return (gpu_uniform){"cell_side", {max_int(longer_side(clip) / CELLS_ALONG, LEAST_CELL_SIDE)}};
}

gpu_texture *remove_acquire_cells(const clip *clip, const char *label)
{
    return clip_acquire_cells(clip, label, (int)remove_cell_side(clip).value[0]);
}

/* Sets the frame's mask, and returns its RGBA with any clean plate in the hole. */
static gpu_texture *make_mask(const clip *clip, clip_frame *frame, int step)
{
    gpu *gpu = clip->gpu;
    int grow = clip->params.grow;
    int radius = grow + max_int(longer_side(clip) / MARGINS_ALONG, LEAST_MARGIN);
    gpu_texture *drawn = clip_read_mask(clip, frame->number, step);
    clip_picture plate = {0};
    if (clip_has_key(&clip->plan, frame->number))
        plate = clip_read_key(clip, frame->number, step).picture;
    gpu_texture *row_distances = clip_acquire(clip, "row distances", GPU_R32F);
    gpu_texture *colour = clip_acquire(clip, "frame", gpu_format_for(frame->depth, 4));
    frame->mask = clip_acquire(clip, "hole", GPU_RGBA8);
    gpu_run(gpu, &(gpu_pass){.shader = "remove/row_distance",
                             .inputs = {{"drawn", drawn}},
                             .uniforms = {{"radius", {radius}}},
                             .target = row_distances,
                             .fetches = 2 * radius});
    gpu_run(gpu, &(gpu_pass){.shader = "remove/dilate",
                             .inputs = {{"row_distances", row_distances},
                                        {"frame", frame->edited.texture},
                                        {"plate", plate.texture ? plate.texture : drawn}},
                             .uniforms = {{"grow", {grow}},
                                          {"radius", {radius}},
                                          {"channels", {frame->edited.channels}},
                                          {"plate_channels", {plate.channels}}},
                             .target = frame->mask,
                             .second_target = colour,
                             .fetches = 2 * radius});
    gpu_release(gpu, &drawn);
    gpu_release(gpu, &plate.texture);
    gpu_release(gpu, &row_distances);
    return colour;
}

clip_frame remove_read_frame(const clip *clip, int number, int step)
{
    gpu *gpu = clip->gpu;
    clip_frame frame = {.number = number};
    gpu_begin_group(gpu, "inputs");
    frame.edited =
        clip_read_picture(clip, (fsy_request){FSY_INPUT_FRAME, number, .step = step}, "footage");
    frame.depth = frame.edited.depth;
    gpu_texture *marked = make_mask(clip, &frame, step);
    gpu_texture *around = remove_acquire_cells(clip, "colours around the hole");
    gpu_run(gpu, &(gpu_pass){.shader = "remove/sum_colours",
                             .inputs = {{"frame", marked}, {"mask", frame.mask}},
                             .uniforms = {remove_cell_side(clip)},
                             .target = around});
    filter_push_pull(gpu, &around, FILTER_BINOMIAL, COVER_SHARE);
    frame.colour = clip_acquire(clip, "frame without object", marked->format);
    gpu_run(gpu,
            &(gpu_pass){
                .shader = "remove/cover_hole",
                .inputs = {{"frame", marked}, {"mask", frame.mask}, {"around", around, GPU_LINEAR}},
                .uniforms = {remove_cell_side(clip)},
                .target = frame.colour});
    gpu_texture *matched = clip_frame_for_matching(clip, frame.colour, 4);
    frame.pyramid = flow_pyramid_create(gpu, matched ? matched : frame.colour, 0);
    gpu_release(gpu, &matched);
    gpu_release(gpu, &marked);
    gpu_release(gpu, &around);
    gpu_end_group(gpu);
    return frame;
}
