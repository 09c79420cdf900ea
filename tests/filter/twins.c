#include "filter/twins.h"

#include "base/maths.h"

#include <math.h>
#include <stdlib.h>

#define PI 3.14159265358979323846

static fsy_image new_floats(int width, int height, int channels)
{
    fsy_image image;
    if (fsy_image_alloc(&image, width, height, channels, FSY_F32) != FSY_OK)
        abort();
    return image;
}

/* Of the nearest pixel inside the image. */
static size_t index_of(const fsy_image *image, int x, int y)
{
    int pixel =
        clamp_int(y, 0, image->height - 1) * image->width + clamp_int(x, 0, image->width - 1);
    return (size_t)pixel * (size_t)image->channels;
}

static double sample(const fsy_image *image, int x, int y, int channel)
{
    return fsy_image_get(image, index_of(image, x, y) + (size_t)channel);
}

static float *pixel_of(const fsy_image *floats, int x, int y)
{
    return (float *)floats->pixels + index_of(floats, x, y);
}

static double alpha_at(const fsy_image *image, bool has_alpha, int x, int y)
{
    return has_alpha ? sample(image, x, y, image->channels - 1) : 1;
}

typedef struct average {
    const fsy_image *image;
    bool has_alpha;
    double sums[FSY_MAX_CHANNELS], weight, coverage;
} average;

static void add(average *average, int x, int y, double weight)
{
    double coverage = weight * alpha_at(average->image, average->has_alpha, x, y);
    for (int c = 0; c < average->image->channels; c++)
        average->sums[c] += coverage * sample(average->image, x, y, c);
    average->coverage += coverage;
    average->weight += weight;
}

static void store(const average *average, float *pixel)
{
    int channels = average->image->channels;
    for (int c = 0; c < channels; c++)
        pixel[c] = (float)(average->sums[c] / average->coverage);
    if (average->has_alpha)
        pixel[channels - 1] = (float)(average->coverage / average->weight);
}

static double sinc(double x)
{
    return x == 0 ? 1 : sin(PI * x) / (PI * x);
}

static double lanczos_weight(int source, int source_size, int target, int target_size)
{
    double scale = (double)source_size / target_size;
    double x = (source + 0.5 - (target + 0.5) * scale) / fmax(scale, 1);
    return fabs(x) < 3 ? sinc(x) * sinc(x / 3) : 0;
}

fsy_image reference_resize(const fsy_image *image, bool has_alpha, int width, int height)
{
    fsy_image result = new_floats(width, height, image->channels);
    for (int i = 0; i < width * height; i++) {
        average average = {image, has_alpha};
        for (int y = 0; y < image->height; y++) {
            double down = lanczos_weight(y, image->height, i / width, height);
            for (int x = 0; x < image->width && down != 0; x++)
                add(&average, x, y, down * lanczos_weight(x, image->width, i % width, width));
        }
        store(&average, pixel_of(&result, i % width, i / width));
    }
    return result;
}

fsy_image reference_gaussian(const fsy_image *image, bool has_alpha, double sigma)
{
    fsy_image result = new_floats(image->width, image->height, image->channels);
    int radius = (int)ceil(3 * sigma);
    for (int i = 0; i < image->width * image->height; i++) {
        int x = i % image->width, y = i / image->width;
        average average = {image, has_alpha};
        for (int dy = -radius; dy <= radius; dy++)
            for (int dx = -radius; dx <= radius; dx++)
                add(&average, x + dx, y + dy, exp(-(dx * dx + dy * dy) / (2 * sigma * sigma)));
        store(&average, pixel_of(&result, x, y));
    }
    return result;
}

static int wrap(double position, int size)
{
    return ((int)position % size + size) % size;
}

fsy_image reference_rotate(const fsy_image *image, bool has_alpha, double degrees)
{
    int width = image->width, height = image->height;
    fsy_image result = new_floats(width, height, image->channels);
    for (int i = 0; i < width * height; i++) {
        int x = i % width, y = i / width;
        double dx = x - (width - 1) / 2.0, dy = y - (height - 1) / 2.0;
        double angle = atan2(dy, dx) - degrees * PI / 180;
        double u = hypot(dx, dy) * cos(angle) + (width - 1) / 2.0;
        double v = hypot(dx, dy) * sin(angle) + (height - 1) / 2.0;
        average average = {image, has_alpha};
        for (int corner = 0; corner < 4; corner++) {
            double cu = floor(u) + (corner & 1), cv = floor(v) + (corner >> 1);
            add(&average, wrap(cu, width), wrap(cv, height),
                (1 - fabs(u - cu)) * (1 - fabs(v - cv)));
        }
        store(&average, pixel_of(&result, x, y));
    }
    return result;
}

static double sobel_at(const fsy_image *image, bool has_alpha, int x, int y, int channel)
{
    double across = 0, down = 0;
    for (int dy = -1; dy <= 1; dy++) {
        for (int dx = -1; dx <= 1; dx++) {
            double change = sample(image, x + dx, y + dy, channel) - sample(image, x, y, channel);
            change *= alpha_at(image, has_alpha, x + dx, y + dy);
            across += dx * (2 - abs(dy)) * change;
            down += dy * (2 - abs(dx)) * change;
        }
    }
    return hypot(across, down) / 4;
}

fsy_image reference_sobel(const fsy_image *image, bool has_alpha)
{
    fsy_image result = new_floats(image->width, image->height, image->channels);
    for (int i = 0; i < image->width * image->height; i++) {
        int x = i % image->width, y = i / image->width;
        for (int c = 0; c < image->channels; c++)
            pixel_of(&result, x, y)[c] = (float)sobel_at(image, has_alpha, x, y, c);
        if (has_alpha)
            pixel_of(&result, x, y)[image->channels - 1] = (float)alpha_at(image, true, x, y);
    }
    return result;
}

fsy_image reference_luma(const fsy_image *rgb)
{
    fsy_image result = new_floats(rgb->width, rgb->height, 1);
    for (int y = 0; y < rgb->height; y++)
        for (int x = 0; x < rgb->width; x++)
            *pixel_of(&result, x, y) =
                (float)(0.299 * sample(rgb, x, y, 0) + 0.587 * sample(rgb, x, y, 1) +
                        0.114 * sample(rgb, x, y, 2));
    return result;
}

/* The pixels whose channel is below `value`, and those that are no more than it. */
static void count_ranks(const fsy_image *image, int channel, double value, int *below, int *up_to)
{
    *below = *up_to = 0;
    for (int i = 0; i < image->width * image->height; i++) {
        double other = sample(image, i % image->width, i / image->width, channel);
        *below += other < value;
        *up_to += other <= value;
    }
}

static double value_of_rank(const fsy_image *image, int channel, double rank)
{
    double least = INFINITY;
    for (int i = 0; i < image->width * image->height; i++) {
        double value = sample(image, i % image->width, i / image->width, channel);
        int below, up_to;
        count_ranks(image, channel, value, &below, &up_to);
        if (up_to >= rank)
            least = fmin(least, value);
    }
    return least;
}

fsy_image reference_match_histogram(const fsy_image *image, const fsy_image *reference)
{
    fsy_image result = new_floats(image->width, image->height, image->channels);
    int count = image->width * image->height;
    for (int i = 0; i < count; i++) {
        int x = i % image->width, y = i / image->width;
        for (int c = 0; c < image->channels; c++) {
            int below, up_to;
            count_ranks(image, c, sample(image, x, y, c), &below, &up_to);
            double rank = (below + up_to) / 2.0 * reference->width * reference->height / count;
            pixel_of(&result, x, y)[c] =
                (float)value_of_rank(reference, c % reference->channels, rank);
        }
    }
    return result;
}

/* A pixel's neighbourhood, in the order of one output channel's weights. */
static void gather_window(const fsy_image *image, int x, int y, int size, float *window)
{
    for (int tap = 0; tap < size * size; tap++) {
        const float *pixel = pixel_of(image, x + tap % size - size / 2, y + tap / size - size / 2);
        for (int c = 0; c < image->channels; c++)
            window[c * size * size + tap] = pixel[c];
    }
}

fsy_image reference_convolve(const fsy_image *image, const fsy_step *layer)
{
    fsy_image result = new_floats(image->width, image->height, layer->out_channels);
    int count = layer->in_channels * layer->kernel_size * layer->kernel_size;
    float *window = calloc((size_t)count, sizeof *window);
    float *out = result.pixels;
    for (int i = 0; i < image->width * image->height; i++) {
        gather_window(image, i % image->width, i / image->width, layer->kernel_size, window);
        const float *weight = layer->weights;
        for (int c = 0; c < layer->out_channels; c++) {
            float sum = layer->bias ? layer->bias[c] : 0;
            for (int tap = 0; tap < count; tap++)
                sum += *weight++ * window[tap];
            *out++ = layer->relu ? fmaxf(sum, 0) : sum;
        }
    }
    free(window);
    return result;
}
