/* Finds cuts by matching blocks of two thumbnails that are brought to one exposure. */
#include "flow/cut.h"

#include "base/curve.h"
#include "base/maths.h"

#include <limits.h>
#include <math.h>
#include <stdlib.h>

enum {
    WIDTH = FSY_THUMBNAIL_WIDTH,
    HEIGHT = FSY_THUMBNAIL_HEIGHT,
    BLOCK = 8, /* pixels a side */
    BLOCK_STRIDE = 9,
    BLOCK_SAMPLES = BLOCK * BLOCK * 3,
    REACH = 10, /* pixels that a block is sought each way */
    SHORT_REACH = 2,
    REACH_IN_PAN = 4,   /* about the pan, which leaves less to search for */
    PAN_STRIDE = 2,     /* between the pans tried, and between the pixels compared */
    OUTLIER = 16,       /* grey levels */
    CLIPPED = 245,      /* grey levels */
    NOISE_VARIANCE = 6, /* a block with no more than this says little */
    BRIGHTEST_BAR = 24, /* grey levels, of a letterbox */
};

/* A block that keeps this share of its variance after matching is half unexplained. */
#define HALF_UNEXPLAINED 0.5
/* The most change of contrast that counts as exposure. */
#define MOST_GAIN 3.0
/* A picture clipped by less than the first share needs no allowance, and by more than the second
 * has too little left to compare. */
#define LEAST_CLIPPED 0.02
#define MOST_CLIPPED 0.9
/* A short search that measures this share of the threshold spares the long one. */
#define CLEARLY_BELOW 0.85f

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

/* Blocks are sought within `reach` of this offset. */
typedef struct search_area {
    int x, y, reach;
} search_area;

/* The mean squared difference between a block and its best match. */
static double match_block(const fsy_thumbnail *from, int left, int top, const fsy_thumbnail *to,
                          search_area area)
{
    int mid_x = left + area.x, mid_y = top + area.y, reach = area.reach;
    int best = compare_blocks(from, left, top, to, mid_x, mid_y, INT_MAX);
    for (int y = max_int(mid_y - reach, 0); y <= min_int(mid_y + reach, HEIGHT - BLOCK); y++)
        for (int x = max_int(mid_x - reach, 0); x <= min_int(mid_x + reach, WIDTH - BLOCK); x++)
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

/* The part of a window that stays in it when moved. */
static window overlap(window whole, search_area area)
{
    return (window){whole.left + max_int(-area.x, 0), whole.top + max_int(-area.y, 0),
                    whole.right - max_int(area.x, 0), whole.bottom - max_int(area.y, 0)};
}

/* Flat blocks that stay flat, such as a green screen's, have no weight. */
static double unexplained_share(const fsy_thumbnail *from, const fsy_thumbnail *to,
                                search_area area)
{
    fsy_thumbnail exposed = expose_like(to, from);
    window picture = overlap(find_picture(from, to), area);
    double unexplained = 0, total = 1;
    for (int top = picture.top; top + BLOCK - 1 <= picture.bottom; top += BLOCK_STRIDE) {
        for (int left = picture.left; left + BLOCK - 1 <= picture.right; left += BLOCK_STRIDE) {
            double variance = block_variance(from, left, top);
            double residual = fmin(match_block(from, left, top, to, area),
                                   match_block(from, left, top, &exposed, area));
            /* A subject that the camera follows does not pan. */
            if (area.x || area.y)
                residual = fmin(
                    residual, match_block(from, left, top, to, (search_area){.reach = area.reach}));
            double weight = (variance + residual) / (variance + residual + NOISE_VARIANCE);
            unexplained +=
                weight * residual / (residual + HALF_UNEXPLAINED * variance + NOISE_VARIANCE);
            total += weight;
        }
    }
    return unexplained / total;
}

static float measure_both_ways(const fsy_thumbnail *a, const fsy_thumbnail *b, search_area area)
{
    search_area back = {-area.x, -area.y, area.reach};
    return (float)fmax(unexplained_share(a, b, area), unexplained_share(b, a, back));
}

float fsy_measure_cut(const fsy_thumbnail *before, const fsy_thumbnail *after)
{
    return measure_both_ways(before, after, (search_area){.reach = REACH});
}

/* The mean difference in green, each capped so that a subject's own motion counts little. */
static double pan_error(const fsy_thumbnail *from, const fsy_thumbnail *to, window part,
                        search_area pan)
{
    int count = 0, sum = 0;
    for (int y = part.top; y <= part.bottom; y += PAN_STRIDE)
        for (int x = part.left; x <= part.right; x += PAN_STRIDE, count++)
            sum += min_int(abs(from->rgb[y][x][1] - to->rgb[y + pan.y][x + pan.x][1]), OUTLIER);
    return (double)sum / count;
}

/* The long shift of the whole picture that fits best, by up to half its width and a third of its
 * height. */
static search_area find_pan(const fsy_thumbnail *from, const fsy_thumbnail *to)
{
    window picture = find_picture(from, to);
    int across = (picture.right - picture.left) / 2, down = (picture.bottom - picture.top) / 3;
    search_area best = {.reach = REACH_IN_PAN};
    double lowest = OUTLIER;
    for (int y = -down + down % PAN_STRIDE; y <= down; y += PAN_STRIDE) {
        for (int x = -across + across % PAN_STRIDE; x <= across; x += PAN_STRIDE) {
            search_area pan = {x, y, REACH_IN_PAN};
            window part = overlap(picture, pan);
            bool has_room = min_int(part.right - part.left, part.bottom - part.top) >= 2 * BLOCK;
            bool is_long = max_int(abs(x), abs(y)) > REACH_IN_PAN;
            double tried = has_room && is_long ? pan_error(from, to, part, pan) : OUTLIER;
            if (tried < lowest) {
                lowest = tried;
                best = pan;
            }
        }
    }
    return best;
}

static double clipped_share(const fsy_thumbnail *picture)
{
    const uint8_t *samples = (const uint8_t *)picture->rgb;
    int clipped = 0;
    for (size_t i = 0; i < sizeof picture->rgb; i++)
        clipped += samples[i] >= CLIPPED;
    return (double)clipped / sizeof picture->rgb;
}

/* Gives each channel the histogram of the reference's, which clips it alike. */
static fsy_thumbnail clip_like(const fsy_thumbnail *picture, const fsy_thumbnail *reference)
{
    fsy_thumbnail matched;
    for (int channel = 0; channel < 3; channel++) {
        int own[UINT8_MAX + 1] = {0}, wanted[UINT8_MAX + 1] = {0};
        for (int i = 0; i < WIDTH * HEIGHT; i++) {
            own[picture->rgb[i / WIDTH][i % WIDTH][channel]]++;
            wanted[reference->rgb[i / WIDTH][i % WIDTH][channel]]++;
        }
        uint8_t curve[UINT8_MAX + 1];
        for (int value = 0, below = 0, level = 0, reached = wanted[0]; value <= UINT8_MAX;
             below += own[value++]) {
            while (reached < below + own[value] / 2)
                reached += wanted[++level];
            curve[value] = (uint8_t)level;
        }
        for (int y = 0; y < HEIGHT; y++)
            for (int x = 0; x < WIDTH; x++)
                matched.rgb[y][x][channel] = curve[picture->rgb[y][x][channel]];
    }
    return matched;
}

float cut_measure_leniently(const fsy_thumbnail *a, const fsy_thumbnail *b, float enough)
{
    float quick = measure_both_ways(a, b, (search_area){.reach = SHORT_REACH});
    if (quick <= CLEARLY_BELOW * enough)
        return quick;
    float lowest = fsy_measure_cut(a, b);
    if (lowest <= enough)
        return lowest;
    lowest = fminf(lowest, measure_both_ways(a, b, find_pan(a, b)));
    double clipped_a = clipped_share(a), clipped_b = clipped_share(b);
    if (fabs(clipped_a - clipped_b) < LEAST_CLIPPED || fmax(clipped_a, clipped_b) > MOST_CLIPPED)
        return lowest;
    const fsy_thumbnail *bright = clipped_a > clipped_b ? a : b;
    fsy_thumbnail brightened = clip_like(bright == a ? b : a, bright);
    return fminf(lowest, fsy_measure_cut(&brightened, bright));
}
