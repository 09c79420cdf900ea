#include "clip/inputs.h"

#include "base/hash.h"
#include "base/image.h"
#include "base/mask.h"
#include "base/status.h"
#include "clip/input_check.h"
#include "clip/plan.h"
#include "filter/filter.h"

#include <stdio.h>

enum { NAME_CAPACITY = 80 };

gpu_texture *clip_acquire(const clip *clip, const char *label, gpu_format format)
{
    return gpu_acquire(clip->gpu, label, clip->video.width, clip->video.height, format);
}

bool clip_after_callback(const clip *clip, bool go_on)
{
    gpu_regain_context(clip->gpu);
    if (!go_on)
        gpu_fail(clip->gpu, FSY_CANCELLED, "a callback stopped the video");
    return go_on;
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
    else if (request->input == FSY_INPUT_FRONT || request->input == FSY_INPUT_BACKGROUND)
        snprintf(name, NAME_CAPACITY, "the %s of frame %d",
                 request->input == FSY_INPUT_FRONT ? "front" : "background", request->frame);
    else if (request->input == FSY_INPUT_STROKES)
        snprintf(name, NAME_CAPACITY, "the picture of strokes for frame %d", request->frame);
    else if (request->input == FSY_INPUT_STYLED)
        snprintf(name, NAME_CAPACITY, "styled frame %d", request->frame);
    else
        snprintf(name, NAME_CAPACITY, "%s %d", request->input == FSY_INPUT_KEY ? "key" : "frame",
                 request->frame);
}

fsy_status clip_check_input(const clip *clip, const fsy_request *request, const fsy_image *image)
{
    char name[NAME_CAPACITY];
    name_request(request, name);
    bool is_flow = request->input == FSY_INPUT_FLOW;
    fsy_status status = image_check_picture(image, name);
    if (status == FSY_OK && is_flow && (image->channels != 2 || image->depth != FSY_F32))
        return status_fail(FSY_BAD_ARGUMENT, "%s needs two channels of floats", name);
    if (status == FSY_OK && request->input == FSY_INPUT_STROKES)
        return clip_check_strokes(image, name);
    if (status == FSY_OK && !clip->params.resizes_frames &&
        (is_flow || request->input == FSY_INPUT_FRAME))
        return image_check_size(image, name, clip->video.width, clip->video.height, "the video");
    return status;
}

bool clip_borrow(const clip *clip, fsy_request request, fsy_image *image)
{
    *image = (fsy_image){0};
    if (gpu_status(clip->gpu) != FSY_OK ||
        !clip_after_callback(clip, clip->video.read(clip->video.user, &request, image)))
        return false;
    if ((request.input == FSY_INPUT_FLOW || request.input == FSY_INPUT_STROKES) && !image->pixels)
        return false;
    fsy_status status = clip_check_input(clip, &request, image);
    if (status != FSY_OK)
        gpu_fail(clip->gpu, status, "%s", fsy_error_message());
    return status == FSY_OK;
}

transfer_curve clip_curve(const clip *clip, const fsy_request *request)
{
    const fsy_video *video = &clip->video;
    switch (request->input) {
    case FSY_INPUT_FRAME:
        return (clip->frame_curve ? clip->frame_curve : curve_for_matching)(video->frame_light);
    case FSY_INPUT_KEY:
        return curve_for_relighting(clip->facts.keys_are_mattes ? 0 : video->key_light);
    case FSY_INPUT_STYLED:
        return clip->frame_curve ? clip->frame_curve(video->styled_light)
                                 : curve_undivided(curve_for_matching(video->styled_light));
    case FSY_INPUT_FRONT:
        return curve_for_relighting(video->front_light);
    case FSY_INPUT_BACKGROUND:
        return curve_for_relighting(video->background_light);
    case FSY_INPUT_GUIDE:
        return curve_undivided(curve_for_matching(video->guide_lights[request->guide]));
    default:
        return curve_for_matching(0);
    }
}

/* Takes over `texture`, and returns it at the clip's size. */
static gpu_texture *fit(const clip *clip, const char *label, gpu_texture *texture, int alpha)
{
    if (texture->width == clip->video.width && texture->height == clip->video.height)
        return texture;
    gpu_texture *fitted = clip_acquire(clip, label, texture->format);
    bool is_float = texture->format == GPU_R32F || texture->format == GPU_RG32F ||
                    texture->format == GPU_RGBA32F;
    (is_float ? filter_resize_light : filter_resize)(clip->gpu, texture, alpha, fitted);
    gpu_release(clip->gpu, &texture);
    return fitted;
}

static gpu_uniform row_of(const char *name, const float row[4])
{
    return (gpu_uniform){name, {row[0], row[1], row[2], row[3]}};
}

static clip_key apply_grade(const clip *clip, clip_key key)
{
    if (!clip->plan.grades || !clip_has_key(&clip->plan, key.number))
        return key;
    const fsy_grade *grade = &clip->plan.grades[clip_keys_up_to(&clip->plan, key.number) - 1];
    gpu_texture *plain = key.picture.texture;
    key.picture.texture = gpu_acquire_like(clip->gpu, "key", plain, plain->format);
    key.hash = hash_bytes(key.hash, grade, sizeof *grade);
    gpu_run(clip->gpu, &(gpu_pass){.shader = "clip/grade",
                                   .inputs = {{"picture", plain}},
                                   .uniforms = {row_of("red", grade->rows[0]),
                                                row_of("green", grade->rows[1]),
                                                row_of("blue", grade->rows[2]),
                                                {"channels", {key.picture.channels}}},
                                   .target = key.picture.texture});
    gpu_release(clip->gpu, &plain);
    return key;
}

clip_key clip_read_key(const clip *clip, int number, int step)
{
    fsy_image image;
    fsy_request request = {FSY_INPUT_KEY, number, .step = step};
    if (!clip_borrow(clip, request, &image))
        return (clip_key){number, {clip_acquire(clip, "key", GPU_R8), 1}};
    gpu_texture *stored =
        filter_upload_encoded(clip->gpu, "key", &image, clip_curve(clip, &request));
    clip_key key = {
        .number = number,
        .picture = {fit(clip, "key", stored, filter_alpha_of(image.channels)), image.channels,
                    image.depth},
        .hash = hash_bytes(HASH_START, image.pixels, fsy_image_bytes(&image)),
    };
    return apply_grade(clip, key);
}

/* NULL after a failure. */
static gpu_texture *upload_mask(const clip *clip, int number, int step)
{
    fsy_image image, cover = {0};
    if (!clip_borrow(clip, (fsy_request){FSY_INPUT_MASK, number, .step = step}, &image))
        return NULL;
    if (image.channels > 1 && mask_read(&image, &cover) != FSY_OK) {
        gpu_fail(clip->gpu, FSY_OUT_OF_MEMORY, "%s", fsy_error_message());
        return NULL;
    }
    gpu_texture *mask = gpu_upload(clip->gpu, "mask", cover.pixels ? &cover : &image, 0);
    fsy_image_free(&cover);
    return mask;
}

gpu_texture *clip_read_mask(const clip *clip, int number, int step)
{
    gpu_texture *mask = upload_mask(clip, number, step);
    return mask ? fit(clip, "mask", mask, FILTER_NO_ALPHA) : clip_acquire(clip, "mask", GPU_R8);
}

gpu_texture *clip_read_mask_bytes(const clip *clip, int number, int step)
{
    gpu_texture *mask = clip_read_mask(clip, number, step);
    if (mask->format == GPU_R8)
        return mask;
    gpu_texture *guide = clip_acquire(clip, "mask guide", GPU_R8);
    filter_copy(clip->gpu, mask, guide);
    gpu_release(clip->gpu, &mask);
    return guide;
}

clip_picture clip_read_picture(const clip *clip, fsy_request request, const char *label)
{
    return clip_read_on_curve(clip, request, label, clip_curve(clip, &request));
}

clip_picture clip_read_on_curve(const clip *clip, fsy_request request, const char *label,
                                transfer_curve curve)
{
    fsy_image image;
    if (!clip_borrow(clip, request, &image))
        return (clip_picture){clip_acquire(clip, label, GPU_R8), 1};
    gpu_texture *stored = filter_upload_encoded(clip->gpu, label, &image, curve);
    int alpha =
        request.input == FSY_INPUT_GUIDE ? FILTER_NO_ALPHA : filter_alpha_of(image.channels);
    return (clip_picture){fit(clip, label, stored, alpha), image.channels, image.depth};
}

clip_picture clip_read_given_frame(const clip *clip, int number, int step)
{
    fsy_image image;
    if (!clip_borrow(clip, (fsy_request){FSY_INPUT_FRAME, number, .step = step}, &image))
        return (clip_picture){clip_acquire(clip, "given", GPU_R8), 1};
    bool is_premultiplied = light_of(&image, clip->video.frame_light) & FSY_LIGHT_PREMULTIPLIED;
    return (clip_picture){fit(clip, "given", gpu_upload(clip->gpu, "given", &image, 0),
                              is_premultiplied ? FILTER_NO_ALPHA : filter_alpha_of(image.channels)),
                          image.channels, image.depth};
}

void clip_build_pyramid(const clip *clip, const gpu_texture *picture, int level, clip_frame *frame)
{
    flow_settings flow = flow_plan_clip(clip->params.preset, picture->width, picture->height);
    flow_pyramid_release(clip->gpu, &frame->pyramid);
    frame->pyramid = flow_pyramid_begin(clip->gpu, picture, min_int(level, flow.finest_searched));
}

gpu_texture *clip_alpha_of(const clip *clip, clip_picture picture, const char *label)
{
    gpu_texture *alpha = clip_acquire(clip, label, GPU_R8);
    gpu_run(clip->gpu, &(gpu_pass){.shader = "clip/alpha",
                                   .inputs = {{"picture", picture.texture}},
                                   .uniforms = {{"channels", {picture.channels}}},
                                   .target = alpha});
    return alpha;
}

static gpu_texture *read_holdout(const clip *clip, int number, int step)
{
    clip_picture front =
        clip_read_picture(clip, (fsy_request){FSY_INPUT_FRONT, number, .step = step}, "front");
    gpu_texture *holdout = clip_alpha_of(clip, front, "holdout");
    gpu_release(clip->gpu, &front.texture);
    return holdout;
}

clip_frame clip_read_frame(const clip *clip, int number, int step)
{
    return clip_read_coarse_frame(clip, number, step, 0);
}

clip_frame clip_read_coarse_frame(const clip *clip, int number, int step, int level)
{
    clip_frame frame = {.number = number};
    fsy_image image;
    fsy_request request = {FSY_INPUT_FRAME, number, .step = step};
    if (!clip_borrow(clip, request, &image))
        return frame;
    gpu_begin_group(clip->gpu, "inputs");
    frame.colour =
        fit(clip, "colour guide",
            flow_upload_frame(clip->gpu, "colour guide", &image, clip_curve(clip, &request)),
            FILTER_NO_ALPHA);
    frame.depth = image.depth;
    frame.has_alpha = image.channels % 2 == 0;
    clip_build_pyramid(clip, frame.colour, level, &frame);
    if (clip->video.has_masks)
        frame.mask = clip_read_mask_bytes(clip, number, step);
    if (clip->composites && clip->params.has_front)
        frame.holdout = read_holdout(clip, number, step);
    for (int guide = 0; guide < clip->video.guide_count; guide++)
        frame.extras[guide] = clip_read_picture(
            clip, (fsy_request){FSY_INPUT_GUIDE, number, .guide = guide, .step = step},
            "extra guide");
    gpu_end_group(clip->gpu);
    return frame;
}

void clip_frame_release(gpu *gpu, clip_frame *frame)
{
    flow_pyramid_release(gpu, &frame->pyramid);
    gpu_release(gpu, &frame->colour);
    gpu_release(gpu, &frame->mask);
    gpu_release(gpu, &frame->holdout);
    gpu_release(gpu, &frame->edited.texture);
    for (int guide = 0; guide < FSY_MAX_EXTRA_GUIDES; guide++)
        gpu_release(gpu, &frame->extras[guide].texture);
}
