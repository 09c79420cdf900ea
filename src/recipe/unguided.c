/* A patch's error against an average is lowest where the patch is flat, so a search without guides
 * drifts to the smoothest part of its source. A channel that says how rough each pixel is survives
 * averaging, in the pyramid and in votes, and keeps texture matched with texture. */
#include "recipe/recipe.h"

#include "base/binary_mask.h"
#include "still/synthesize.h"

#include <math.h>
#include <string.h>

#define ROUGHNESS_GAIN 1.2f

static float brightness(const fsy_image *image, int x, int y)
{
    size_t first = ((size_t)y * (size_t)image->width + (size_t)x) * (size_t)image->channels;
    size_t green_or_grey = image->channels >= 3;
    return fsy_image_get(image, first + green_or_grey);
}

static bool is_known(const fsy_image *image, const fsy_image *hole, int x, int y)
{
    return x >= 0 && y >= 0 && x < image->width && y < image->height &&
           !(hole->pixels && *(const uint8_t *)image_pixel(hole, x, y));
}

static float step_to_known(const fsy_image *image, const fsy_image *hole, int x, int y, int dx,
                           int dy)
{
    for (int side = 1; side >= -1; side -= 2)
        if (is_known(image, hole, x + side * dx, y + side * dy))
            return fabsf(brightness(image, x + side * dx, y + side * dy) - brightness(image, x, y));
    return 0.0f;
}

static fsy_status copy_with_channels(const fsy_image *image, int channels, fsy_image *copy)
{
    fsy_status status = fsy_image_alloc(copy, image->width, image->height, channels, image->depth);
    size_t sample = depth_bytes(image->depth);
    size_t bytes = (size_t)min_int(image->channels, channels) * sample;
    const char *from = image->pixels;
    char *to = copy->pixels;
    for (int i = copy->width * copy->height; i > 0; i--) {
        memcpy(to, from, bytes);
        from += (size_t)image->channels * sample;
        to += (size_t)channels * sample;
    }
    return status;
}

static fsy_status add_roughness(const fsy_image *image, const fsy_image *hole, fsy_image *rough)
{
    fsy_status status = copy_with_channels(image, image->channels + 1, rough);
    size_t last = (size_t)image->channels;
    for (int y = 0; y < rough->height; y++) {
        for (int x = 0; x < rough->width; x++, last += (size_t)rough->channels) {
            float steps =
                step_to_known(image, hole, x, y, 1, 0) + step_to_known(image, hole, x, y, 0, 1);
            /* The root lets faint texture count beside strong edges. */
            fsy_image_set(rough, last, ROUGHNESS_GAIN * sqrtf(fminf(steps, 2.0f)));
        }
    }
    return status;
}

fsy_status recipe_read_mask(const fsy_recipe *recipe, fsy_image *binary)
{
    const fsy_image *input = &recipe->input, *mask = &recipe->mask;
    fsy_status status = image_check_picture(mask, "the mask");
    if (status == FSY_OK)
        status = image_check_size(mask, "the mask", input->width, input->height, "the input");
    return status == FSY_OK ? binary_mask_of(mask, "the mask", binary) : status;
}

fsy_status recipe_synthesize(gpu *gpu, fsy_job job, const fsy_params *params, fsy_image *output,
                             int32_t *field)
{
    if (!gpu)
        return still_synthesize(NULL, NULL, &job, params, NULL);
    fsy_image picture = job.style;
    fsy_result result = fsy_default_result();
    result.field = field;
    fsy_status status = add_roughness(&picture, &job.source_mask, &job.style);
    if (job.initial.pixels)
        job.initial = job.style;
    if (status == FSY_OK)
        status = still_synthesize(gpu, &(kept_source){0}, &job, params, &result);
    if (status == FSY_OK)
        status = copy_with_channels(&result.image, picture.channels, output);
    fsy_image_free(&result.image);
    fsy_image_free(&job.style);
    return status;
}
