#include "clip/inputs.h"

#include "base/image.h"
#include "base/maths.h"
#include "base/status.h"
#include "base/text.h"
#include "filter/filter.h"

#include <stdio.h>

enum {
    NAME_CAPACITY = 80,
    EDGE_BLUR_LEVEL = 3, /* of the flow's pyramid: about a Gaussian of 5 pixels */
};

gpu_texture *video_acquire(const video_clip *clip, const char *label, gpu_format format)
{
    return gpu_acquire(clip->gpu, label, clip->video.width, clip->video.height, format);
}

bool video_obey(const video_clip *clip, bool go_on)
{
    gpu_regain_context(clip->gpu);
    if (!go_on)
        gpu_fail(clip->gpu, FSY_CANCELLED, "a callback stopped the video");
    return go_on;
}

int video_alpha_of(int channels)
{
    return channels % 2 == 0 ? channels - 1 : FILTER_NO_ALPHA;
}

static void name_request(const fsy_request *request, char name[NAME_CAPACITY])
{
    if (request->input == FSY_INPUT_FLOW)
        snprintf(name, NAME_CAPACITY, "the flow from frame %d to %d", request->frame,
                 request->to_frame);
    else if (request->input == FSY_INPUT_GUIDE)
        snprintf(name, NAME_CAPACITY, "guide %d of frame %d", request->guide, request->frame);
    else if (request->input == FSY_INPUT_MASK)
        snprintf(name, NAME_CAPACITY, "the mask of frame %d", request->frame);
    else
        snprintf(name, NAME_CAPACITY, "%s %d", request->input == FSY_INPUT_KEY ? "key" : "frame",
                 request->frame);
}

static fsy_status check_input(const video_clip *clip, const fsy_request *request,
                              const fsy_image *image)
{
    char name[NAME_CAPACITY];
    name_request(request, name);
    bool is_flow = request->input == FSY_INPUT_FLOW;
    fsy_status status = image_check_picture(image, name);
    if (status == FSY_OK && is_flow && (image->channels != 2 || image->depth != FSY_F32))
        return status_fail(FSY_BAD_ARGUMENT, "%s needs two channels of floats", name);
    if (status == FSY_OK && (is_flow || request->input == FSY_INPUT_FRAME))
        return image_check_size(image, name, clip->video.width, clip->video.height, "the video");
    return status;
}

/* False after a failure, and for a flow that the caller does not have. */
static bool borrow(const video_clip *clip, fsy_request request, fsy_image *image)
{
    *image = (fsy_image){0};
    if (gpu_status(clip->gpu) != FSY_OK ||
        !video_obey(clip, clip->video.read(clip->video.user, &request, image)))
        return false;
    if (request.input == FSY_INPUT_FLOW && !image->pixels)
        return false;
    fsy_status status = check_input(clip, &request, image);
    if (status != FSY_OK)
        gpu_fail(clip->gpu, status, "%s", fsy_error_message());
    return status == FSY_OK;
}

/* Takes over `texture`, and returns it at the clip's size. */
static gpu_texture *fit(const video_clip *clip, const char *label, gpu_texture *texture, int alpha)
{
    if (texture->width == clip->video.width && texture->height == clip->video.height)
        return texture;
    gpu_texture *fitted = video_acquire(clip, label, texture->format);
    filter_resize(clip->gpu, texture, alpha, fitted);
    gpu_release(clip->gpu, &texture);
    return fitted;
}

video_key video_read_key(const video_clip *clip, int number, int step)
{
    fsy_image image;
    if (!borrow(clip, (fsy_request){FSY_INPUT_KEY, number, .step = step}, &image))
        return (video_key){number, video_acquire(clip, "key", GPU_R8), .channels = 1};
    gpu_texture *stored = gpu_upload(clip->gpu, "key", &image, 0);
    return (video_key){
        .number = number,
        .image = fit(clip, "key", stored, video_alpha_of(image.channels)),
        .channels = image.channels,
        .depth = image.depth,
        .hash = hash_bytes(HASH_START, image.pixels, fsy_image_bytes(&image)),
    };
}

static gpu_texture *find_edges(const video_clip *clip, const flow_pyramid *pyramid)
{
    int level = min_int(EDGE_BLUR_LEVEL, pyramid->level_count - 1);
    gpu_texture *edges = video_acquire(clip, "edge guide", GPU_R8);
    gpu_run(clip->gpu, &(gpu_pass){.shader = "paint/edges",
                                   .inputs = {{"grey", pyramid->levels[0].grey},
                                              {"blurred", pyramid->levels[level].grey, GPU_LINEAR}},
                                   .uniforms = {{"scale", {1 << level}}},
                                   .target = edges});
    return edges;
}

static gpu_texture *read_mask(const video_clip *clip, int number, int step)
{
    fsy_image image;
    if (!borrow(clip, (fsy_request){FSY_INPUT_MASK, number, .step = step}, &image))
        return NULL;
    gpu_texture *flat = flow_upload_frame(clip->gpu, "mask", &image);
    gpu_texture *mask = gpu_acquire(clip->gpu, "mask guide", image.width, image.height, GPU_R8);
    filter_grey(clip->gpu, flat, mask);
    gpu_release(clip->gpu, &flat);
    return fit(clip, "mask guide", mask, FILTER_NO_ALPHA);
}

static void read_extra(const video_clip *clip, int guide, int step, video_frame *frame)
{
    fsy_image image;
    fsy_request request = {FSY_INPUT_GUIDE, frame->number, .guide = guide, .step = step};
    if (!borrow(clip, request, &image))
        return;
    gpu_texture *stored = gpu_upload(clip->gpu, "extra guide", &image, 0);
    frame->extras[guide] = fit(clip, "extra guide", stored, FILTER_NO_ALPHA);
    frame->extra_channels[guide] = image.channels;
    frame->extra_depths[guide] = image.depth;
}

video_frame video_read_frame(const video_clip *clip, int number, int step)
{
    video_frame frame = {.number = number};
    fsy_image image;
    if (!borrow(clip, (fsy_request){FSY_INPUT_FRAME, number, .step = step}, &image))
        return frame;
    gpu_begin_group(clip->gpu, "inputs");
    frame.colour = flow_upload_frame(clip->gpu, "colour guide", &image);
    frame.colour_depth = image.depth;
    frame.pyramid = flow_pyramid_create(clip->gpu, frame.colour);
    frame.edges = find_edges(clip, &frame.pyramid);
    if (clip->video.has_masks)
        frame.mask = read_mask(clip, number, step);
    for (int guide = 0; guide < clip->video.guide_count; guide++)
        read_extra(clip, guide, step, &frame);
    gpu_end_group(clip->gpu);
    return frame;
}

void video_frame_release(gpu *gpu, video_frame *frame)
{
    flow_pyramid_release(gpu, &frame->pyramid);
    gpu_release(gpu, &frame->colour);
    gpu_release(gpu, &frame->edges);
    gpu_release(gpu, &frame->mask);
    for (int guide = 0; guide < FSY_MAX_EXTRA_GUIDES; guide++)
        gpu_release(gpu, &frame->extras[guide]);
}

static gpu_texture *import_flow(const video_clip *clip, int from, int to, int step)
{
    fsy_image image;
    fsy_request request = {FSY_INPUT_FLOW, from, .to_frame = to, .step = step};
    if (!clip->video.has_flow || !borrow(clip, request, &image))
        return NULL;
    return gpu_upload(clip->gpu, "imported flow", &image, 0);
}

video_motion video_find_motion(const video_clip *clip, const video_frame *frame,
                               const video_frame *previous)
{
    gpu *gpu = clip->gpu;
    if (gpu_status(gpu) != FSY_OK)
        return (video_motion){0};
    int step = frame->number - previous->number;
    gpu_texture *onward = import_flow(clip, previous->number, frame->number, step);
    gpu_texture *back = import_flow(clip, frame->number, previous->number, step);
    if (!onward && !back) {
        flow_settings settings =
            flow_plan(clip->params.preset, clip->video.width, clip->video.height);
        onward = flow_estimate(gpu, &previous->pyramid, &frame->pyramid, &settings);
        back = flow_estimate(gpu, &frame->pyramid, &previous->pyramid, &settings);
    } else if (!onward) {
        onward = flow_invert(gpu, back);
    } else if (!back) {
        back = flow_invert(gpu, onward);
    }
    video_motion motion = {back, flow_occlusion(gpu, back, onward)};
    gpu_release(gpu, &onward);
    return motion;
}

void video_motion_release(gpu *gpu, video_motion *motion)
{
    gpu_release(gpu, &motion->flow);
    gpu_release(gpu, &motion->occlusion);
}
