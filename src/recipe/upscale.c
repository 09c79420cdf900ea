/* Upscaling. The style is the detail that the example loses when it is shrunk and enlarged again,
 * and the guide is the finest band that survives. Neither depends on brightness, so the example
 * need not have the input's colours. */
#include "recipe/recipe.h"

#include "base/image.h"
#include "base/maths.h"
#include "base/status.h"
#include "filter/filter.h"
#include "still/synthesize.h"

/* The band is faint beside the detail, so it needs a high weight. */
#define BAND_WEIGHT 16.0f
#define BAND_SIGMA_PER_FACTOR 0.7f
#define MID_GREY 0.5
#define MOST_LEVELS 3

static fsy_status check_upscale(const fsy_recipe *recipe, const fsy_params *params)
{
    const fsy_image *input = &recipe->input, *example = &recipe->example;
    int factor = recipe->factor;
    if (factor < 2 || factor > FSY_MAX_UPSCALE_FACTOR)
        return status_fail(FSY_BAD_ARGUMENT, "the factor is %d; use 2 to %d", factor,
                           FSY_MAX_UPSCALE_FACTOR);
    fsy_status status = image_check_picture(example, "the example");
    if (status != FSY_OK)
        return status;
    if (example->channels != input->channels)
        return status_fail(FSY_BAD_ARGUMENT, "the example has %d channels, but the input has %d",
                           example->channels, input->channels);
    int least_side = divide_up(params->patch_size, factor) * factor;
    if (min_int(example->width, example->height) < least_side)
        return status_fail(FSY_BAD_ARGUMENT, "the example is %dx%d; it needs %d pixels a side",
                           example->width, example->height, least_side);
    return image_check_shape(&(fsy_image){factor * input->width, factor * input->height, 1},
                             "the output");
}

static gpu_texture *combined(gpu *gpu, const char *label, gpu_format format,
                             const gpu_texture *first, const gpu_texture *second, double gain,
                             double offset)
{
    gpu_texture *sum = gpu_acquire_like(gpu, label, first, format);
    gpu_run(gpu, &(gpu_pass){
                     .shader = "recipe/combine",
                     .inputs = {{"first", first}, {"second", second}},
                     .uniforms = {{"gain", {gain}}, {"offset", {offset}}},
                     .target = sum,
                 });
    return sum;
}

typedef struct upscaling {
    gpu *gpu;
    int factor, channels, alpha;
    bool is_linear;
} upscaling;

static gpu_texture *resized(const upscaling *job, const char *label, const gpu_texture *source,
                            int width, int height)
{
    gpu_texture *target = gpu_acquire(job->gpu, label, width, height, GPU_RGBA32F);
    (job->is_linear ? filter_resize_light : filter_resize)(job->gpu, source, job->alpha, target);
    return target;
}

static gpu_texture *finest_band(const upscaling *job, const gpu_texture *soft)
{
    gpu_texture *blurred = gpu_acquire_like(job->gpu, "blurred", soft, GPU_RGBA32F);
    filter_blur(job->gpu, soft, job->alpha, BAND_SIGMA_PER_FACTOR * (float)job->factor, blurred);
    gpu_texture *band = combined(job->gpu, "band", GPU_RGBA8, soft, blurred, -1.0, MID_GREY);
    gpu_release(job->gpu, &blurred);
    return band;
}

/* `*detail` must outlive the source. */
static synth_source *learn_example(const upscaling *job, const fsy_image *example,
                                   gpu_texture **detail)
{
    gpu *gpu = job->gpu;
    int width = example->width / job->factor, height = example->height / job->factor;
    fsy_image whole_blocks;
    rect blocks = {0, 0, width * job->factor, height * job->factor};
    if (!gpu_latch(gpu, image_crop(example, blocks, &whole_blocks)))
        return NULL;
    gpu_texture *sharp = gpu_upload(gpu, "example", &whole_blocks, 0);
    fsy_image_free(&whole_blocks);
    gpu_texture *small = resized(job, "shrunk example", sharp, width, height);
    gpu_texture *soft = resized(job, "soft example", small, sharp->width, sharp->height);
    gpu_texture *band = finest_band(job, soft);
    *detail = combined(gpu, "detail", GPU_RGBA32F, sharp, soft, -1.0, 0.0);
    synth_source *source =
        synth_source_create(gpu, &(synth_example){
                                     .style = {{*detail, job->channels, FSY_F32}},
                                     .guides = {{band, job->channels, FSY_U8}},
                                     .guide_count = 1,
                                 });
    gpu_release(gpu, &sharp);
    gpu_release(gpu, &small);
    gpu_release(gpu, &soft);
    gpu_release(gpu, &band);
    return source;
}

static synth_settings settings_for(const upscaling *job, const fsy_params *params,
                                   int shortest_side)
{
    int levels = min_int(params->levels ? params->levels : MOST_LEVELS,
                         fsy_max_levels(shortest_side, params->patch_size));
    synth_settings settings = settings_from_params(params, levels, true);
    for (int c = 0; c < job->channels; c++) {
        settings.style_weights[c] = 1.0f / (float)job->channels;
        settings.guide_weights[c] = BAND_WEIGHT / (float)job->channels;
    }
    return settings;
}

static void upscale(gpu *gpu, const fsy_recipe *recipe, const fsy_params *params, fsy_image *output)
{
    int channels = output->channels;
    upscaling job = {gpu, recipe->factor, channels, filter_alpha_of(channels),
                     recipe->light & FSY_LIGHT_LINEAR};
    gpu_texture *detail = NULL;
    synth_source *source = learn_example(&job, &recipe->example, &detail);
    if (!source) {
        gpu_release(gpu, &detail);
        return;
    }
    gpu_texture *small = gpu_upload(gpu, "input", &recipe->input, 0);
    gpu_texture *soft = resized(&job, "soft input", small, output->width, output->height);
    gpu_texture *band = finest_band(&job, soft);
    synth_settings settings = settings_for(
        &job, params,
        min_int(min_int(detail->width, detail->height), min_int(soft->width, soft->height)));
    synth_result made;
    if (synth_run(gpu, source, &(synth_target){soft->width, soft->height, {band}}, &settings,
                  &made) == FSY_OK) {
        gpu_texture *sharp = combined(gpu, "upscaled", gpu_format_for(output->depth, channels),
                                      soft, made.image[0], 1.0, 0.0);
        gpu_read_image(gpu, sharp, output, 0);
        gpu_release(gpu, &sharp);
    }
    synth_result_release(gpu, &made);
    synth_source_destroy(gpu, source);
    gpu_release(gpu, &detail);
    gpu_release(gpu, &small);
    gpu_release(gpu, &soft);
    gpu_release(gpu, &band);
}

fsy_status recipe_upscale(gpu *gpu, const fsy_recipe *recipe, const fsy_params *params,
                          fsy_image *output)
{
    const fsy_image *input = &recipe->input;
    fsy_status status = check_upscale(recipe, params);
    if (status != FSY_OK || !gpu)
        return status;
    status = fsy_image_alloc(output, recipe->factor * input->width, recipe->factor * input->height,
                             input->channels, input->depth);
    if (status != FSY_OK)
        return status;
    if (gpu_enter(gpu) == FSY_OK)
        upscale(gpu, recipe, params, output);
    return gpu_leave(gpu);
}
