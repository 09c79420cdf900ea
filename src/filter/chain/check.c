#include "filter/chain/check.h"

#include "base/curve.h"
#include "base/image.h"
#include "base/maths.h"
#include "base/status.h"

#include <math.h>

static const char *const step_names[] = {
    [FSY_STEP_RESIZE] = "resize", [FSY_STEP_ROTATE] = "rotate", [FSY_STEP_BLUR] = "blur",
    [FSY_STEP_EDGES] = "edges",   [FSY_STEP_GREY] = "grey",     [FSY_STEP_MATCH] = "match",
    [FSY_STEP_CONV] = "conv",
};

fsy_step fsy_default_step(void)
{
    return (fsy_step){0};
}

fsy_filter_job fsy_default_filter_job(void)
{
    return (fsy_filter_job){0};
}

const char *chain_step_name(fsy_step_kind kind)
{
    return step_names[kind];
}

chain_shape chain_shape_of(const fsy_filter_job *job, const fsy_image *image)
{
    bool has_alpha = !job->no_alpha && (image->channels == 2 || image->channels == 4);
    return (chain_shape){image->width, image->height, image->channels, has_alpha};
}

static int scaled_side(int side, int new_other, int old_other)
{
    return max_int((side * new_other + old_other / 2) / old_other, 1);
}

chain_shape chain_shape_after(const fsy_step *step, chain_shape shape)
{
    chain_shape after = shape;
    if (step->kind == FSY_STEP_RESIZE) {
        after.width =
            step->width ? step->width : scaled_side(shape.width, step->height, shape.height);
        after.height =
            step->height ? step->height : scaled_side(shape.height, step->width, shape.width);
    } else if (step->kind == FSY_STEP_ROTATE && fabs(fmod(step->degrees, 180)) == 90) {
        after.width = shape.height;
        after.height = shape.width;
    } else if (step->kind == FSY_STEP_GREY) {
        after.channels = 1 + shape.has_alpha;
    } else if (step->kind == FSY_STEP_CONV) {
        after.channels = step->out_channels;
        after.has_alpha = false;
    }
    return after;
}

static int colour_channels(chain_shape shape)
{
    return shape.channels - shape.has_alpha;
}

static fsy_status check_resize(const fsy_step *step, chain_shape shape)
{
    if (min_int(step->width, step->height) < 0 || max_int(step->width, step->height) == 0)
        return status_fail(FSY_BAD_ARGUMENT, "%dx%d is no size", step->width, step->height);
    chain_shape after = {step->width, step->height};
    if (max_int(step->width, step->height) <= FSY_MAX_SIDE)
        after = chain_shape_after(step, shape);
    if (max_int(after.width, after.height) > FSY_MAX_SIDE ||
        after.width * after.height > FSY_MAX_PIXELS)
        return status_fail(FSY_BAD_ARGUMENT, "%dx%d is past the limit of %d a side and %d pixels",
                           after.width, after.height, FSY_MAX_SIDE, FSY_MAX_PIXELS);
    return FSY_OK;
}

static fsy_status check_match(const fsy_filter_job *job, const fsy_step *step, chain_shape shape)
{
    fsy_status status = image_check(&step->reference, "the reference");
    if (status != FSY_OK)
        return status;
    int own = colour_channels(shape),
        other = colour_channels(chain_shape_of(job, &step->reference));
    if (other != own && other != 1 && !(own == 1 && other == 3))
        return status_fail(
            FSY_BAD_ARGUMENT,
            "the reference has %d channels besides alpha; expected 1 or the picture's %d", other,
            own);
    return FSY_OK;
}

static fsy_status check_finite(const float *values, int count, const char *name)
{
    for (int i = 0; i < count; i++) {
        if (!isfinite(values[i]))
            return status_fail(FSY_BAD_ARGUMENT, "%s %d is NaN or infinite", name, i);
    }
    return FSY_OK;
}

static fsy_status check_conv(const fsy_step *step, chain_shape shape)
{
    int out = step->out_channels, in = step->in_channels, size = step->kernel_size;
    if (out < 1 || out > FSY_MAX_CHANNELS || in != shape.channels || size < 1 ||
        size > FSY_MAX_KERNEL_SIZE || size % 2 == 0)
        return status_fail(FSY_BAD_ARGUMENT,
                           "expected weights shaped (out, %d, k, k), with out up to %d and k odd "
                           "up to %d, but found (%d, %d, %d, %d)",
                           shape.channels, FSY_MAX_CHANNELS, FSY_MAX_KERNEL_SIZE, out, in, size,
                           size);
    if (!step->weights)
        return status_fail(FSY_BAD_ARGUMENT, "the weights are missing");
    fsy_status status = check_finite(step->weights, out * in * size * size, "weight");
    return status == FSY_OK && step->bias ? check_finite(step->bias, out, "bias") : status;
}

static fsy_status check_step(const fsy_filter_job *job, const fsy_step *step, chain_shape shape)
{
    switch (step->kind) {
    case FSY_STEP_RESIZE:
        return check_resize(step, shape);
    case FSY_STEP_ROTATE:
        return isfinite(step->degrees)
                   ? FSY_OK
                   : status_fail(FSY_BAD_ARGUMENT, "the angle is NaN or infinite");
    case FSY_STEP_BLUR:
        if (step->sigma >= 0 && step->sigma <= FSY_MAX_BLUR_SIGMA)
            return FSY_OK;
        return status_fail(FSY_BAD_ARGUMENT, "sigma is %g; use 0 to %d", step->sigma,
                           FSY_MAX_BLUR_SIGMA);
    case FSY_STEP_GREY:
        if (colour_channels(shape) == 1 || colour_channels(shape) == 3)
            return FSY_OK;
        return status_fail(FSY_BAD_ARGUMENT, "expected grey or RGB, but found %d channels",
                           shape.channels);
    case FSY_STEP_MATCH:
        return check_match(job, step, shape);
    case FSY_STEP_CONV:
        return check_conv(step, shape);
    default:
        return FSY_OK;
    }
}

static fsy_status advance(const fsy_filter_job *job, int index, chain_shape *shape)
{
    const fsy_step *step = &job->steps[index];
    if ((unsigned)step->kind >= COUNT_OF(step_names))
        return status_fail(FSY_BAD_ARGUMENT, "step %d has the unknown kind %d", index + 1,
                           (int)step->kind);
    fsy_status status = check_step(job, step, *shape);
    if (status != FSY_OK)
        return status_fail(status, "step %d (%s): %s", index + 1, step_names[step->kind],
                           fsy_error_message());
    *shape = chain_shape_after(step, *shape);
    return FSY_OK;
}

fsy_status chain_check(const fsy_filter_job *job, fsy_image *result_shape)
{
    if (!job)
        return status_fail(FSY_BAD_ARGUMENT, "the job is missing");
    fsy_status status = light_check(job->light);
    if (status == FSY_OK)
        status = image_check(&job->input, "the input");
    if (status != FSY_OK)
        return status;
    if (job->step_count < 0 || (job->step_count > 0 && !job->steps))
        return status_fail(FSY_BAD_ARGUMENT, "the job has %d steps but no list of them",
                           job->step_count);

    chain_shape shape = chain_shape_of(job, &job->input);
    for (int i = 0; i < job->step_count && status == FSY_OK; i++)
        status = advance(job, i, &shape);
    if (status == FSY_OK && result_shape) {
        result_shape->width = shape.width;
        result_shape->height = shape.height;
        result_shape->channels = shape.channels;
    }
    return status;
}
