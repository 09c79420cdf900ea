#include "video/remove/hole.h"

#include "clip/curve.h"
#include "clip/plan.h"
#include "filter/push_pull.h"
#include "video/remove/bars.h"

#include <stdlib.h>

enum {
    CELLS_ALONG = 120,   /* the frame's longer side */
    LEAST_CELL_SIDE = 4, /* pixels */
    MARGINS_ALONG = 400, /* the frame's longer side */
    LEAST_MARGIN = 2,    /* pixels */
    SUSPECTS_ALONG = 40, /* the frame's longer side, for the band around a traced hole */
};

#define COVER_SHARE 0.125f /* for push-pull */

static int longer_side(const clip *clip)
{
    return max_int(clip->video.width, clip->video.height);
}

int remove_band(const clip *clip)
{
    return clip->params.masks_are_traced ? longer_side(clip) / SUSPECTS_ALONG : 0;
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
    const gpu_uniform band = {"band", {remove_band(clip)}};
    gpu_texture *drawn = clip_read_mask(clip, frame->number, step);
    clip_picture plate = {0};
    if (clip_has_key(&clip->plan, frame->number))
        plate = clip_read_key(clip, frame->number, step).picture;
    gpu_texture *row_distances = clip_acquire(clip, "row distances", GPU_RG32F);
    gpu_texture *marks = clip_acquire(clip, "mask and its core", GPU_RGBA8);
    gpu_texture *colour = clip_acquire(clip, "frame", gpu_format_for(frame->depth, 4));
    frame->mask = clip_acquire(clip, "hole", GPU_RGBA8);
    gpu_run(gpu, &(gpu_pass){
                     .shader = "remove/find_thick", .inputs = {{"drawn", drawn}}, .target = marks});
    gpu_run(gpu, &(gpu_pass){.shader = "remove/row_distance",
                             .inputs = {{"marks", marks}},
                             .uniforms = {{"radius", {radius}}, band},
                             .target = row_distances,
                             .fetches = 2 * radius + 12});
    gpu_run(gpu, &(gpu_pass){.shader = "remove/dilate",
                             .inputs = {{"row_distances", row_distances},
                                        {"frame", frame->edited.texture},
                                        {"plate", plate.texture ? plate.texture : drawn}},
                             .uniforms = {{"grow", {grow}},
                                          {"radius", {radius}},
                                          band,
                                          {"channels", {frame->edited.channels}},
                                          {"plate_channels", {plate.channels}}},
                             .target = frame->mask,
                             .second_target = colour,
                             .fetches = 2 * radius + 12});
    gpu_release(gpu, &drawn);
    gpu_release(gpu, &marks);
    gpu_release(gpu, &plate.texture);
    gpu_release(gpu, &row_distances);
    return colour;
}

static gpu_texture *sum_colours(const clip *clip, const gpu_texture *colour,
                                const gpu_texture *mask)
{
    gpu_texture *sums = remove_acquire_cells(clip, "colours around the hole");
    gpu_run(clip->gpu, &(gpu_pass){.shader = "remove/sum_colours",
                                   .inputs = {{"frame", colour}, {"mask", mask}},
                                   .uniforms = {remove_cell_side(clip)},
                                   .target = sums});
    return sums;
}

float remove_brightness(const clip *clip, const clip_frame *frame)
{
    gpu_texture *sums = sum_colours(clip, frame->colour, frame->mask);
    float(*cells)[4] = gpu_read_new(clip->gpu, sums), total = 0, count = 0;
    for (int i = 0; cells && i < sums->width * sums->height; i++) {
        total += (cells[i][0] + cells[i][1] + cells[i][2]) / 3;
        count += cells[i][3];
    }
    free(cells);
    gpu_release(clip->gpu, &sums);
    return count > 0 ? total / count : 0;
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
    remove_set_bars_aside(clip, &frame, &marked);
    gpu_texture *around = sum_colours(clip, marked, frame.mask);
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
