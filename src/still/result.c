/* Reads the engine's textures back into the caller's result. */
#include "still/still.h"

#include <stdlib.h>
#include <string.h>

static gpu_readback *begin_field_read(gpu *gpu, const gpu_texture *field, gpu_format format)
{
    gpu_texture *exported = gpu_acquire_like(gpu, "exported field", field, format);
    gpu_run(gpu, &(gpu_pass){
                     .shader = "synth/field_export",
                     .defines = format == GPU_R32F ? "#define ERRORS" : "",
                     .inputs = {{"field", field}},
                     .target = exported,
                 });
    gpu_readback *readback = gpu_begin_read(gpu, exported);
    gpu_release(gpu, &exported);
    return readback;
}

static void read_region(gpu *gpu, const atlas *atlas, const synth_result *made, fsy_result *result)
{
    gpu_readback *planes[SYNTH_STYLE_PLANES];
    for (int i = 0; i < SYNTH_STYLE_PLANES; i++)
        planes[i] = made->image[i] ? gpu_begin_read(gpu, made->image[i]) : NULL;
    gpu_readback *field = result->field ? begin_field_read(gpu, made->field, GPU_RG32UI) : NULL;
    gpu_readback *error = result->error ? begin_field_read(gpu, made->field, GPU_R32F) : NULL;
    for (int i = 0; i < SYNTH_STYLE_PLANES; i++)
        gpu_end_read_image(gpu, planes[i], &result->image, 4 * i);
    gpu_end_read(gpu, field, result->field);
    gpu_end_read(gpu, error, result->error);

    size_t pixels = (size_t)result->image.width * (size_t)result->image.height;
    if (result->field && atlas->copies > 1 && gpu_status(gpu) == FSY_OK)
        for (size_t i = 0; i < pixels; i++)
            atlas_to_original(atlas, result->field + 2 * i);
}

/* A field or the errors as an image, to be pasted like one. */
static fsy_image as_image(const fsy_image *shape, void *values, int channels)
{
    return (fsy_image){shape->width, shape->height, channels, FSY_F32, values};
}

static void paste_marked(const checked_job *checked, const fsy_image *part, fsy_image whole)
{
    if (whole.pixels)
        image_paste(part, &checked->wanted, &whole, checked->region.x, checked->region.y);
}

static void read_marked(gpu *gpu, const checked_job *checked, const synth_result *made,
                        fsy_result *result)
{
    const fsy_image *whole = &result->image;
    int width = checked->region.width, height = checked->region.height;
    fsy_image image = {0}, field = {0}, error = {0};
    fsy_status status = fsy_image_alloc(&image, width, height, whole->channels, whole->depth);
    if (status == FSY_OK && result->field)
        status = fsy_image_alloc(&field, width, height, 2, FSY_F32);
    if (status == FSY_OK && result->error)
        status = fsy_image_alloc(&error, width, height, 1, FSY_F32);
    if (gpu_latch(gpu, status)) {
        fsy_result part = {.image = image, .field = field.pixels, .error = error.pixels};
        read_region(gpu, &checked->atlas, made, &part);
    }
    if (gpu_status(gpu) == FSY_OK) {
        paste_marked(checked, &image, *whole);
        paste_marked(checked, &field, as_image(whole, result->field, 2));
        paste_marked(checked, &error, as_image(whole, result->error, 1));
    }
    fsy_image_free(&image);
    fsy_image_free(&field);
    fsy_image_free(&error);
}

void read_result(gpu *gpu, const checked_job *checked, const synth_result *made, fsy_result *result)
{
    if (!checked->job.target_mask.pixels) {
        read_region(gpu, &checked->atlas, made, result);
        return;
    }
    size_t pixels = (size_t)checked->width * (size_t)checked->height;
    memmove(result->image.pixels, checked->job.initial.pixels, fsy_image_bytes(&result->image));
    for (size_t i = 0; result->field && i < 2 * pixels; i++)
        result->field[i] = FSY_NO_MATCH;
    if (result->error)
        memset(result->error, 0, pixels * sizeof *result->error);
    if (checked->region.width > 0)
        read_marked(gpu, checked, made, result);
}
