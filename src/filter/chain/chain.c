#include "base/image.h"
#include "filter/chain/check.h"
#include "filter/filter.h"

#include <math.h>

/* Of a picture that earlier steps may have made brighter than its input. */
#define LEAST_WIDE_REACH 65536.0f

typedef struct chain {
    gpu *gpu;
    const fsy_filter_job *job;
    chain_shape shape;
    filter_planes planes;
    fsy_light light; /* of the planes */
    float reach;     /* as in filter_population */
} chain;

static chain upload(gpu *gpu, const fsy_filter_job *job, const char *label, const fsy_image *image)
{
    chain_shape shape = chain_shape_of(job, image);
    value_range range = value_range_widened(UNIT_RANGE, image);
    /* The curve is for pictures. */
    bool is_picture = image->channels <= 4 && (shape.has_alpha || image->channels % 2 != 0);
    bool is_wide = range.low < 0 || range.high > 1 || light_of(image, job->light);
    return (chain){gpu,
                   job,
                   shape,
                   filter_upload_planes(gpu, label, image),
                   is_picture ? light_of(image, job->light) : 0,
                   is_wide ? fmaxf(fmaxf(-range.low, range.high), LEAST_WIDE_REACH) : 0};
}

/* Both do nothing for a picture that has no light. */
static void encode(chain *picture)
{
    gpu_texture *given = picture->planes.textures[0];
    if (!picture->light)
        return;
    picture->planes.textures[0] = filter_encode(picture->gpu, given, picture->shape.channels,
                                                curve_for_relighting(picture->light));
    gpu_release(picture->gpu, &given);
}

static void decode(chain *picture)
{
    gpu_texture *encoded = picture->planes.textures[0];
    if (!picture->light)
        return;
    picture->planes.textures[0] = filter_decode(picture->gpu, encoded, picture->shape.channels,
                                                curve_for_relighting(picture->light), NULL);
    gpu_release(picture->gpu, &encoded);
}

static int alpha_of(chain_shape shape)
{
    return shape.has_alpha ? shape.channels - 1 : FILTER_NO_ALPHA;
}

static filter_population population_of(const chain *picture, int plane)
{
    chain_shape shape = picture->shape;
    return (filter_population){
        .texture = picture->planes.textures[plane],
        .channels = filter_plane_channels(shape.channels - shape.has_alpha, plane),
        .alpha = alpha_of(shape),
        .reach = picture->reach,
    };
}

/* In grey, if the picture is. */
static chain upload_reference(const chain *picture, const fsy_image *image)
{
    gpu *gpu = picture->gpu;
    chain reference = upload(gpu, picture->job, "reference", image);
    encode(&reference);
    if (picture->shape.channels - picture->shape.has_alpha == 1 && image->channels >= 3) {
        reference.shape = chain_shape_after(&(fsy_step){.kind = FSY_STEP_GREY}, reference.shape);
        filter_planes grey = filter_acquire_planes(gpu, "grey reference", image->width,
                                                   image->height, reference.shape.channels);
        filter_grey(gpu, reference.planes.textures[0], grey.textures[0]);
        filter_release_planes(gpu, &reference.planes);
        reference.planes = grey;
    }
    return reference;
}

static void match(chain *picture, const fsy_image *image, const filter_planes *target)
{
    chain reference = upload_reference(picture, image);
    for (int plane = 0; plane < filter_plane_count(target->channels); plane++) {
        int reference_plane = reference.planes.textures[plane] ? plane : 0;
        filter_match(picture->gpu, population_of(picture, plane),
                     population_of(&reference, reference_plane), target->textures[plane]);
    }
    picture->reach = fmaxf(picture->reach, reference.reach);
    filter_release_planes(picture->gpu, &reference.planes);
}

/* The steps that treat each texture alike. */
static void filter_plane(const chain *picture, const fsy_step *step, int plane, gpu_texture *target)
{
    gpu *gpu = picture->gpu;
    const gpu_texture *source = picture->planes.textures[plane];
    bool is_weighted = picture->light & FSY_LIGHT_PREMULTIPLIED && step->kind != FSY_STEP_EDGES;
    int alpha = is_weighted ? FILTER_NO_ALPHA : alpha_of(picture->shape);
    if (step->kind == FSY_STEP_RESIZE && picture->light)
        filter_resize_light(gpu, source, alpha, target);
    else if (step->kind == FSY_STEP_RESIZE)
        filter_resize(gpu, source, alpha, target);
    else if (step->kind == FSY_STEP_ROTATE)
        filter_rotate(gpu, source, alpha, step->degrees, target);
    else if (step->kind == FSY_STEP_BLUR)
        filter_blur(gpu, source, alpha, step->sigma, target);
    else if (step->kind == FSY_STEP_EDGES)
        filter_edges(gpu, source, alpha, target);
    else if (step->kind == FSY_STEP_GREY && picture->shape.channels >= 3)
        filter_grey(gpu, source, target);
    else
        filter_copy(gpu, source, target);
}

static void run_step(chain *picture, const fsy_step *step)
{
    gpu *gpu = picture->gpu;
    const char *name = chain_step_name(step->kind);
    chain_shape after = chain_shape_after(step, picture->shape);
    bool is_perceptual = step->kind == FSY_STEP_EDGES || step->kind == FSY_STEP_MATCH;
    gpu_begin_group(gpu, name);
    if (is_perceptual)
        encode(picture);
    filter_planes target =
        filter_acquire_planes(gpu, name, after.width, after.height, after.channels);
    if (step->kind == FSY_STEP_CONV) {
        filter_layer layer = {step->kernel_size, step->weights, step->bias, step->relu};
        filter_convolve(gpu, &picture->planes, &layer, &target);
    } else if (step->kind == FSY_STEP_MATCH) {
        match(picture, &step->reference, &target);
    } else {
        for (int plane = 0; plane < filter_plane_count(after.channels); plane++)
            filter_plane(picture, step, plane, target.textures[plane]);
    }
    filter_release_planes(gpu, &picture->planes);
    picture->planes = target;
    picture->shape = after;
    if (is_perceptual)
        decode(picture);
    if (step->kind == FSY_STEP_CONV)
        picture->light = 0;
    gpu_end_group(gpu);
}

static fsy_status run_chain(gpu *gpu, const fsy_filter_job *job, fsy_image *output)
{
    if (gpu_enter(gpu) == FSY_OK) {
        chain picture = upload(gpu, job, "filter input", &job->input);
        for (int i = 0; i < job->step_count; i++)
            run_step(&picture, &job->steps[i]);
        filter_read_planes(gpu, &picture.planes, output);
        filter_release_planes(gpu, &picture.planes);
    }
    return gpu_leave(gpu);
}

fsy_status chain_filter(gpu *gpu, const fsy_filter_job *job, fsy_image *output)
{
    fsy_image shape;
    bool allocates = !output->pixels;
    fsy_status status = chain_check(job, &shape);
    if (status == FSY_OK)
        status = image_prepare(output, shape.width, shape.height, shape.channels, output->depth);
    if (status != FSY_OK)
        return status;
    status = run_chain(gpu, job, output);
    if (status == FSY_OK)
        status = image_check(output, "the result overflows a float, and");
    if (status != FSY_OK && allocates)
        fsy_image_free(output);
    return status;
}
