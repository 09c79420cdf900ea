#include "fragsynth/flow.h"

#include "api/session.h"
#include "base/image.h"
#include "base/settings.h"
#include "base/status.h"
#include "flow/flow.h"

fsy_flow_params fsy_default_flow_params(void)
{
    return (fsy_flow_params){0};
}

fsy_flow_result fsy_default_flow_result(void)
{
    return (fsy_flow_result){0};
}

static fsy_status check_frames(const fsy_image *first, const fsy_image *second)
{
    fsy_status status = image_check_picture(first, "the first frame");
    if (status == FSY_OK)
        status = image_check_picture(second, "the second frame");
    if (status == FSY_OK)
        status =
            image_check_size(second, "the second frame", first->width, first->height, "the first");
    return status;
}

static flow_pyramid pyramid_of(gpu *gpu, const fsy_image *frame, fsy_light light)
{
    gpu_texture *texture = flow_upload_frame(gpu, "frame", frame, curve_for_matching(light));
    flow_pyramid pyramid = flow_pyramid_create(gpu, texture, 0);
    gpu_release(gpu, &texture);
    return pyramid;
}

/* Fills an image that the caller may not have asked for. */
static void deliver(gpu *gpu, const gpu_texture *texture, int channels, fsy_depth depth,
                    fsy_image *image)
{
    if (image && gpu_status(gpu) == FSY_OK &&
        gpu_latch(gpu, image_prepare(image, texture->width, texture->height, channels, depth)))
        gpu_read_image(gpu, texture, image, 0);
}

static void estimate(gpu *gpu, const fsy_image *first, const fsy_image *second,
                     const fsy_flow_params *params, const fsy_flow_result *result)
{
    flow_settings settings = flow_plan(params->preset, first->width, first->height);
    flow_pyramid from = pyramid_of(gpu, first, params->light);
    flow_pyramid to = pyramid_of(gpu, second, params->light);
    flow_pair flow = flow_estimate_both(gpu, &from, &to, &settings);
    gpu_texture *occlusion =
        result->occlusion ? flow_occlusion(gpu, flow.forward, flow.backward, 0) : NULL;

    deliver(gpu, flow.forward, 2, FSY_F32, result->forward);
    deliver(gpu, flow.backward, 2, FSY_F32, result->backward);
    deliver(gpu, occlusion, 1, FSY_U8, result->occlusion);

    gpu_release(gpu, &flow.forward);
    gpu_release(gpu, &flow.backward);
    gpu_release(gpu, &occlusion);
    flow_pyramid_release(gpu, &from);
    flow_pyramid_release(gpu, &to);
}

fsy_status fsy_flow(fsy_session *session, const fsy_image *first, const fsy_image *second,
                    const fsy_flow_params *given_params, const fsy_flow_result *result)
{
    if (!session || !result)
        return status_fail(FSY_BAD_ARGUMENT, "fsy_flow needs a session and a result");
    fsy_flow_params params = given_params ? *given_params : fsy_default_flow_params();
    fsy_status status = check_frames(first, second);
    if (status == FSY_OK)
        status = check_preset(params.preset);
    if (status == FSY_OK)
        status = light_check(params.light);
    if (status != FSY_OK)
        return status;

    if (gpu_enter(session->gpu) == FSY_OK)
        estimate(session->gpu, first, second, &params, result);
    return gpu_leave(session->gpu);
}
