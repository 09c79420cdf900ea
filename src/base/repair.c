/* Replaces samples that are NaN or infinite, which renders do contain. */
#include "base/image.h"
#include "base/status.h"

#include <math.h>

/* Of the eight around it. With fewer, an infinite sample is no stray but a region, such as the sky
 * in a depth pass. */
#define LEAST_NEIGHBOURS_OF_STRAY 4

typedef struct channel_range {
    float low, high;
} channel_range;

typedef struct neighbours {
    int count;
    float mean;
} neighbours;

static float *sample_at(const fsy_image *image, int x, int y, int channel)
{
    return (float *)image_pixel(image, x, y) + channel;
}

static neighbours finite_around(const fsy_image *image, int x, int y, int channel)
{
    rect around = rect_grown((rect){x, y, 1, 1}, 1, image);
    double sum = 0;
    int count = 0;
    for (int i = 0; i < around.width * around.height; i++) {
        float value =
            *sample_at(image, around.x + i % around.width, around.y + i / around.width, channel);
        sum += isfinite(value) ? value : 0;
        count += isfinite(value) != 0;
    }
    return (neighbours){count, (float)(sum / max_int(count, 1))};
}

static channel_range finite_range(const fsy_image *image, int channel)
{
    channel_range range = {INFINITY, -INFINITY};
    for (size_t i = 0; i < image_pixel_count(image); i++) {
        float value = ((const float *)image->pixels)[i * (size_t)image->channels + (size_t)channel];
        if (isfinite(value))
            range = (channel_range){fminf(range.low, value), fmaxf(range.high, value)};
    }
    return range.low <= range.high ? range : (channel_range){0, 1};
}

static void repair_channel(const fsy_image *given, fsy_image *image, int channel)
{
    channel_range range = finite_range(given, channel);
    for (int y = 0; y < image->height; y++) {
        for (int x = 0; x < image->width; x++) {
            float *sample = sample_at(image, x, y, channel);
            if (isfinite(*sample))
                continue;
            neighbours around = finite_around(given, x, y, channel);
            bool is_on_border = x == 0 || y == 0 || x == image->width - 1 || y == image->height - 1;
            if (isinf(*sample) && around.count < LEAST_NEIGHBOURS_OF_STRAY - is_on_border)
                *sample = *sample > 0 ? range.high : range.low;
            else /* Inside a patch of NaN, the repairs so far stand in. */
                *sample = around.count > 0 ? around.mean : finite_around(image, x, y, channel).mean;
        }
    }
}

static size_t count_damaged(const fsy_image *image)
{
    const float *sample = image->pixels;
    size_t count = 0;
    for (size_t i = image_pixel_count(image); i > 0; i--) {
        bool is_damaged = false;
        for (int c = 0; c < image->channels; c++)
            is_damaged |= !isfinite(*sample++);
        count += is_damaged;
    }
    return count;
}

fsy_status fsy_repair_image(fsy_image *image, size_t *count)
{
    if (!image || !image->pixels || !count)
        return status_fail(FSY_BAD_ARGUMENT, "fsy_repair_image needs an image and a count");
    fsy_status status = image_check_shape(image, "the image");
    *count = status == FSY_OK && image->depth == FSY_F32 ? count_damaged(image) : 0;
    if (*count == 0)
        return status;
    fsy_image given;
    status = image_crop(image, image_rect(image), &given);
    for (int c = 0; status == FSY_OK && c < image->channels; c++)
        repair_channel(&given, image, c);
    fsy_image_free(&given);
    return status;
}
