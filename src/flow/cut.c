/* Finds cuts by matching blocks of two thumbnails that are brought to one exposure. */
#include "fragsynth/flow.h"

#include "base/image.h"
#include "base/maths.h"
#include "base/status.h"
#include "flow/flow.h"

#include <limits.h>
#include <math.h>

enum {
    WIDTH = FSY_THUMBNAIL_WIDTH,
    HEIGHT = FSY_THUMBNAIL_HEIGHT,
    CELL_SAMPLES = 6, /* each way, for a pixel of the thumbnail */
    BLOCK = 8,
    BLOCK_STRIDE = 9,
    BLOCK_SAMPLES = BLOCK * BLOCK * 3,
    REACH = 10,
    NOISE_VARIANCE = 6, /* a block with no more than this says little */
    BRIGHTEST_BAR = 24,
};

/* A block that keeps this share of its variance after matching is half unexplained. */
#define HALF_UNEXPLAINED 0.5
/* The most change of contrast that counts as exposure. */
#define MOST_GAIN 3.0

static void add_pixel(const fsy_image *frame, int x, int y, float sum[3])
{
    size_t first = ((size_t)y * (size_t)frame->width + (size_t)x) * (size_t)frame->channels;
    bool has_alpha = frame->channels % 2 == 0;
    float alpha = has_alpha ? fsy_image_get(frame, first + (size_t)frame->channels - 1) : 1;
    for (size_t channel = 0; channel < 3; channel++)
        sum[channel] += alpha * fsy_image_get(frame, first + (frame->channels < 3 ? 0 : channel));
}

static int sample_position(int cell, int sample, int cells, int side)
{
    return (2 * (cell * CELL_SAMPLES + sample) + 1) * side / (2 * cells * CELL_SAMPLES);
}

static void shrink_cell(const fsy_image *frame, int x, int y, fsy_thumbnail *thumbnail)
{
    float sum[3] = {0};
    for (int j = 0; j < CELL_SAMPLES; j++)
        for (int i = 0; i < CELL_SAMPLES; i++)
            add_pixel(frame, sample_position(x, i, WIDTH, frame->width),
                      sample_position(y, j, HEIGHT, frame->height), sum);
    fsy_image cell = {1, 1, 3, FSY_U8, thumbnail->rgb[y][x]};
    for (size_t channel = 0; channel < 3; channel++)
        fsy_image_set(&cell, channel, sum[channel] / (CELL_SAMPLES * CELL_SAMPLES));
}

fsy_status fsy_make_thumbnail(const fsy_image *frame, fsy_thumbnail *thumbnail)
{
    if (!thumbnail)
        return status_fail(FSY_BAD_ARGUMENT, "the thumbnail is missing");
    fsy_status status = image_check_picture(frame, "the frame");
    for (int y = 0; y < HEIGHT && status == FSY_OK; y++)
        for (int x = 0; x < WIDTH; x++)
            shrink_cell(frame, x, y, thumbnail);
    return status;
}

typedef struct moments {
    double mean, variance;
} moments;

/* Of one channel in a rectangle. */
static moments measure(const fsy_thumbnail *picture, int channel, int left, int top, int width,
                       int height)
{
    int sum = 0, squares = 0;
    for (int y = top; y < top + height; y++) {
        for (int x = left; x < left + width; x++) {
            int value = picture->rgb[y][x][channel];
            sum += value;
            squares += value * value;
        }
    }
    double count = width * height, mean = sum / count;
    return (moments){mean, squares / count - mean * mean};
}

static double block_variance(const fsy_thumbnail *picture, int left, int top)
{
    double sum = 0;
    for (int channel = 0; channel < 3; channel++)
        sum += measure(picture, channel, left, top, BLOCK, BLOCK).variance;
    return sum / 3;
}

static fsy_thumbnail expose_like(const fsy_thumbnail *picture, const fsy_thumbnail *reference)
{
    fsy_thumbnail exposed;
    for (int channel = 0; channel < 3; channel++) {
        moments own = measure(picture, channel, 0, 0, WIDTH, HEIGHT);
        moments wanted = measure(reference, channel, 0, 0, WIDTH, HEIGHT);
        double gain = sqrt((wanted.variance + NOISE_VARIANCE) / (own.variance + NOISE_VARIANCE));
        gain = fmin(fmax(gain, 1 / MOST_GAIN), MOST_GAIN);
        for (int y = 0; y < HEIGHT; y++) {
            for (int x = 0; x < WIDTH; x++) {
                double value = (picture->rgb[y][x][channel] - own.mean) * gain + wanted.mean;
                exposed.rgb[y][x][channel] = (uint8_t)clamp_int((int)lrint(value), 0, UINT8_MAX);
            }
        }
    }
    return exposed;
}

/* Stops once the sum of squares reaches `limit`. */
static int compare_blocks(const fsy_thumbnail *a, int ax, int ay, const fsy_thumbnail *b, int bx,
                          int by, int limit)
{
    int sum = 0;
    for (int y = 0; y < BLOCK && sum < limit; y++) {
        const uint8_t *row_a = (const uint8_t *)a->rgb[ay + y],
                      *row_b = (const uint8_t *)b->rgb[by + y];
        for (int i = 0; i < 3 * BLOCK; i++) {
            int difference = row_a[3 * ax + i] - row_b[3 * bx + i];
            sum += difference * difference;
        }
    }
    return sum;
}

/* The mean squared difference between a block and its best match nearby. */
static double match_block(const fsy_thumbnail *from, int left, int top, const fsy_thumbnail *to)
{
    int best = compare_blocks(from, left, top, to, left, top, INT_MAX);
    for (int y = max_int(top - REACH, 0); y <= min_int(top + REACH, HEIGHT - BLOCK); y++)
        for (int x = max_int(left - REACH, 0); x <= min_int(left + REACH, WIDTH - BLOCK); x++)
            best = min_int(best, compare_blocks(from, left, top, to, x, y, best));
    return (double)best / BLOCK_SAMPLES;
}

typedef struct window {
    int left, top, right, bottom; /* inclusive */
} window;

/* What lies inside the black bars of a letterbox, whose edges would match across any cut. */
static window find_picture(const fsy_thumbnail *a, const fsy_thumbnail *b)
{
    window lit = {WIDTH, HEIGHT, 0, 0};
    for (int y = 0; y < HEIGHT; y++)
        for (int x = 0; x < WIDTH; x++)
            if (max_int(a->rgb[y][x][1], b->rgb[y][x][1]) > BRIGHTEST_BAR)
                lit = (window){min_int(lit.left, x), min_int(lit.top, y), max_int(lit.right, x), y};
    /* The outermost lit pixels may be partly bar. */
    window inner = {lit.left + 1, lit.top + 1, lit.right - 1, lit.bottom - 1};
    bool has_room = min_int(inner.right - inner.left, inner.bottom - inner.top) >= BLOCK;
    return has_room ? inner : (window){0, 0, WIDTH - 1, HEIGHT - 1};
}

/* Flat blocks that stay flat, such as a green screen's, have no say. */
static double unexplained_share(const fsy_thumbnail *from, const fsy_thumbnail *to)
{
    fsy_thumbnail exposed = expose_like(to, from);
    window picture = find_picture(from, to);
    double unexplained = 0, total = 1;
    for (int top = picture.top; top + BLOCK - 1 <= picture.bottom; top += BLOCK_STRIDE) {
        for (int left = picture.left; left + BLOCK - 1 <= picture.right; left += BLOCK_STRIDE) {
            double variance = block_variance(from, left, top);
            double residual =
                fmin(match_block(from, left, top, to), match_block(from, left, top, &exposed));
            double say = (variance + residual) / (variance + residual + NOISE_VARIANCE);
            unexplained +=
                say * residual / (residual + HALF_UNEXPLAINED * variance + NOISE_VARIANCE);
            total += say;
        }
    }
    return unexplained / total;
}

float fsy_measure_cut(const fsy_thumbnail *before, const fsy_thumbnail *after)
{
    return (float)fmax(unexplained_share(before, after), unexplained_share(after, before));
}
