#include "base/image.h"

#include "base/maths.h"
#include "base/status.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

size_t depth_bytes(fsy_depth depth)
{
    return depth == FSY_U8 ? 1 : depth == FSY_U16 ? 2 : 4;
}

static size_t sample_count(const fsy_image *image)
{
    return (size_t)image->width * (size_t)image->height * (size_t)image->channels;
}

size_t fsy_image_bytes(const fsy_image *image)
{
    return sample_count(image) * depth_bytes(image->depth);
}

fsy_status image_check_shape(const fsy_image *image, const char *name)
{
    if (image->width < 1 || image->height < 1)
        return status_fail(FSY_BAD_ARGUMENT, "%s is %dx%d, which holds no pixels", name,
                           image->width, image->height);
    if (image->width > FSY_MAX_SIDE || image->height > FSY_MAX_SIDE ||
        image->width * image->height > FSY_MAX_PIXELS)
        return status_fail(FSY_BAD_ARGUMENT, "%s is %dx%d; the limit is %d a side and %d pixels",
                           name, image->width, image->height, FSY_MAX_SIDE, FSY_MAX_PIXELS);
    if (image->channels < 1 || image->channels > FSY_MAX_CHANNELS)
        return status_fail(FSY_BAD_ARGUMENT, "%s has %d channels; use 1 to %d", name,
                           image->channels, FSY_MAX_CHANNELS);
    if (image->depth != FSY_U8 && image->depth != FSY_U16 && image->depth != FSY_F32)
        return status_fail(FSY_BAD_ARGUMENT, "%s has the unknown depth %d", name,
                           (int)image->depth);
    return FSY_OK;
}

fsy_status fsy_image_alloc(fsy_image *image, int width, int height, int channels, fsy_depth depth)
{
    fsy_image shaped = {width, height, channels, depth, NULL};
    *image = (fsy_image){0};
    fsy_status status = image_check_shape(&shaped, "the image");
    if (status != FSY_OK)
        return status;
    shaped.pixels = calloc(sample_count(&shaped), depth_bytes(depth));
    if (!shaped.pixels)
        return status_fail(FSY_OUT_OF_MEMORY, "out of memory for a %dx%d image", width, height);
    *image = shaped;
    return FSY_OK;
}

void fsy_image_free(fsy_image *image)
{
    if (!image)
        return;
    free(image->pixels);
    *image = (fsy_image){0};
}

float fsy_image_get(const fsy_image *image, size_t index)
{
    if (image->depth == FSY_U8)
        return (float)((const uint8_t *)image->pixels)[index] / 255.0f;
    if (image->depth == FSY_U16)
        return (float)((const uint16_t *)image->pixels)[index] / 65535.0f;
    return ((const float *)image->pixels)[index];
}

void fsy_image_set(fsy_image *image, size_t index, float value)
{
    float unit = value > 0.0f ? (value < 1.0f ? value : 1.0f) : 0.0f;
    if (image->depth == FSY_U8)
        ((uint8_t *)image->pixels)[index] = (uint8_t)lrintf(unit * 255.0f);
    else if (image->depth == FSY_U16)
        ((uint16_t *)image->pixels)[index] = (uint16_t)lrintf(unit * 65535.0f);
    else
        ((float *)image->pixels)[index] = value;
}

fsy_status image_check(const fsy_image *image, const char *name)
{
    if (!image || !image->pixels)
        return status_fail(FSY_BAD_ARGUMENT, "%s is missing", name);
    fsy_status status = image_check_shape(image, name);
    if (status != FSY_OK || image->depth != FSY_F32)
        return status;
    const float *samples = image->pixels;
    size_t count = sample_count(image);
    for (size_t i = 0; i < count; i++) {
        if (!isfinite(samples[i])) {
            size_t pixel = i / (size_t)image->channels;
            return status_fail(FSY_BAD_ARGUMENT, "%s has a NaN or infinite value at x %zu, y %zu",
                               name, pixel % (size_t)image->width, pixel / (size_t)image->width);
        }
    }
    return FSY_OK;
}

fsy_status image_check_picture(const fsy_image *image, const char *name)
{
    fsy_status status = image_check(image, name);
    if (status == FSY_OK && image->channels > 4)
        return status_fail(FSY_BAD_ARGUMENT, "%s has %d channels; use 1 to 4", name,
                           image->channels);
    return status;
}

fsy_status image_check_size(const fsy_image *image, const char *name, int width, int height,
                            const char *other_name)
{
    if (image->width == width && image->height == height)
        return FSY_OK;
    return status_fail(FSY_BAD_ARGUMENT, "%s is %dx%d, but %s is %dx%d", name, image->width,
                       image->height, other_name, width, height);
}

fsy_status image_prepare(fsy_image *image, int width, int height, int channels, fsy_depth depth)
{
    if (!image->pixels)
        return fsy_image_alloc(image, width, height, channels, depth);
    if (image->channels != channels || image->depth != depth)
        return status_fail(
            FSY_BAD_ARGUMENT, "the output image has %d channels of %zu bits, but needs %d of %zu",
            image->channels, 8 * depth_bytes(image->depth), channels, 8 * depth_bytes(depth));
    return image_check_size(image, "the output image", width, height, "the result");
}

static size_t pixel_bytes(const fsy_image *image)
{
    return (size_t)image->channels * depth_bytes(image->depth);
}

void *image_pixel(const fsy_image *image, int x, int y)
{
    return (char *)image->pixels +
           ((size_t)y * (size_t)image->width + (size_t)x) * pixel_bytes(image);
}

rect image_rect(const fsy_image *image)
{
    return (rect){0, 0, image->width, image->height};
}

rect rect_grown(rect inner, int margin, const fsy_image *image)
{
    int left = max_int(inner.x - margin, 0), top = max_int(inner.y - margin, 0);
    int right = min_int(inner.x + inner.width + margin, image->width);
    int bottom = min_int(inner.y + inner.height + margin, image->height);
    return (rect){left, top, right - left, bottom - top};
}

fsy_status image_crop(const fsy_image *image, rect part, fsy_image *cropped)
{
    fsy_status status =
        fsy_image_alloc(cropped, part.width, part.height, image->channels, image->depth);
    for (int y = 0; y < cropped->height; y++)
        memcpy(image_pixel(cropped, 0, y), image_pixel(image, part.x, part.y + y),
               (size_t)part.width * pixel_bytes(image));
    return status;
}

void image_paste(const fsy_image *part, const fsy_image *binary, fsy_image *whole, int x, int y)
{
    const uint8_t *mark = binary->pixels;
    for (int row = 0; row < part->height; row++)
        for (int column = 0; column < part->width; column++)
            if (*mark++)
                memcpy(image_pixel(whole, x + column, y + row), image_pixel(part, column, row),
                       pixel_bytes(whole));
}
