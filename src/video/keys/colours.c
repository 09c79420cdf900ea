/* Each key gets an affine map of its colours, fitted in turn to the other keys by IRLS with a
 * shrinking scale. Keys are compared where their frames have the same colour, so what only one of
 * them shows has no weight, and a real change of lighting stays. */
#include "video/keys/colours.h"

#include "base/curve.h"
#include "base/image.h"
#include "base/solve.h"
#include "base/status.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    BINS_A_CHANNEL = 10, /* of the frames' colours */
    BINS = BINS_A_CHANNEL * BINS_A_CHANNEL * BINS_A_CHANNEL,
    SAMPLES_A_SIDE = 256,
    SAMPLES = SAMPLES_A_SIDE * SAMPLES_A_SIDE,
    ROUNDS = 24,
    TERMS = 4, /* red, green, blue and 1 */
};

/* The Cauchy scale: the difference in colour at which a bin counts a quarter, in the first round
 * and the last. */
#define FIRST_SCALE 0.3
#define LAST_SCALE 0.07

#define STAYING_WEIGHT 0.02 /* of a colour's staying as it is, against 1 for agreeing */
#define RIDGE 1e-5          /* for a key of one colour, or grey */
#define GRADE_STEPS 4096    /* so that rounding on another machine changes no fingerprint */

/* What a key makes of one colour of its frame. */
typedef struct swatch {
    float colour[3], filmed[3]; /* the means of the key and of the frame */
    float weight; /* the root of its share of the key, so that small things count too */
} swatch;

/* The normal equations of an affine map of colours. The last three columns become its rows. */
typedef double equations[TERMS][TERMS + 3];

typedef struct palette {
    swatch swatches[BINS];
    equations trend; /* from the frame's colour to the key's, within the bins */
    double grade[3][TERMS];
} palette;

typedef struct swatch_sum {
    double colour[3], weight;
} swatch_sum;

static void add_equation(equations rows, const float from[3], const double to[3], double weight)
{
    const double terms[TERMS + 3] = {from[0], from[1], from[2], 1, to[0], to[1], to[2]};
    for (int row = 0; weight > 0 && row < TERMS; row++)
        for (int column = 0; column < TERMS + 3; column++)
            rows[row][column] += weight * terms[row] * terms[column];
}

/* Ridge regression. The ridge also makes the left side positive definite. */
static void solve(equations rows)
{
    for (int row = 0; row < TERMS; row++)
        rows[row][row] += RIDGE * (RIDGE + fmax(rows[3][3], rows[row][row]));
    solve_linear((double *)rows, TERMS, TERMS + 3);
}

/* Returns the alpha. */
static float sample(const fsy_image *image, fsy_light light, int index, float colour[3])
{
    size_t x = (size_t)(2 * (index % SAMPLES_A_SIDE) + 1) * (size_t)image->width;
    size_t y = (size_t)(2 * (index / SAMPLES_A_SIDE) + 1) * (size_t)image->height;
    size_t pixel = y / 2 / SAMPLES_A_SIDE * (size_t)image->width + x / 2 / SAMPLES_A_SIDE;
    float seen[4];
    curve_read_pixel(image, curve_for_matching(light), pixel, seen);
    memcpy(colour, seen, 3 * sizeof *colour);
    return fminf(fmaxf(seen[3], 0), 1);
}

static fsy_status borrow(const clip *clip, fsy_input input, int frame, fsy_image *image)
{
    fsy_request request = {input, frame, .step = 1};
    *image = (fsy_image){0};
    if (!clip->video.read(clip->video.user, &request, image))
        return status_fail(FSY_CANCELLED, "a callback stopped the video");
    return clip_check_input(clip, &request, image);
}

static int bin_of(const float colour[3])
{
    int bin = 0;
    for (int c = 0; c < 3; c++)
        bin = bin * BINS_A_CHANNEL +
              (int)fminf(fmaxf(colour[c] * BINS_A_CHANNEL, 0), BINS_A_CHANNEL - 1);
    return bin;
}

static void find_trend(const fsy_image *image, fsy_light light, float (*filmed)[3], palette *key)
{
    for (int i = 0; i < SAMPLES; i++) {
        const swatch *mean = &key->swatches[bin_of(filmed[i])];
        float colour[3], alpha = sample(image, light, i, colour), from[3];
        double to[3];
        for (int c = 0; c < 3; c++) {
            from[c] = filmed[i][c] - mean->filmed[c];
            to[c] = colour[c] - mean->colour[c];
        }
        add_equation(key->trend, from, to, alpha);
    }
    solve(key->trend);
}

/* `filmed` is room for the frame's samples, since only one picture is lent at a time. */
static fsy_status read_palette(const clip *clip, int frame, float (*filmed)[3], palette *key)
{
    fsy_image image;
    fsy_status status = borrow(clip, FSY_INPUT_FRAME, frame, &image);
    for (int i = 0; status == FSY_OK && i < SAMPLES; i++)
        sample(&image, clip->video.frame_light, i, filmed[i]);
    if (status == FSY_OK)
        status = borrow(clip, FSY_INPUT_KEY, frame, &image);
    for (int i = 0; status == FSY_OK && i < SAMPLES; i++) {
        swatch *to = &key->swatches[bin_of(filmed[i])];
        float colour[3], alpha = sample(&image, clip->video.key_light, i, colour);
        to->weight += alpha;
        for (int c = 0; alpha > 0 && c < 3; c++) {
            to->colour[c] += (colour[c] - to->colour[c]) * alpha / to->weight;
            to->filmed[c] += (filmed[i][c] - to->filmed[c]) * alpha / to->weight;
        }
    }
    if (status == FSY_OK)
        find_trend(&image, clip->video.key_light, filmed, key);
    for (int bin = 0; bin < BINS; bin++)
        key->swatches[bin].weight = sqrtf(key->swatches[bin].weight / SAMPLES);
    for (int c = 0; c < 3; c++)
        key->grade[c][c] = 1;
    return status;
}

static double graded(const palette *key, const swatch *swatch, int channel)
{
    const double *row = key->grade[channel];
    return row[0] * swatch->colour[0] + row[1] * swatch->colour[1] + row[2] * swatch->colour[2] +
           row[3];
}

static void add_to_sums(swatch_sum *sums, const palette *key, double sign)
{
    for (int bin = 0; bin < BINS; bin++) {
        const swatch *own = &key->swatches[bin];
        sums[bin].weight += sign * own->weight;
        for (int c = 0; own->weight > 0 && c < 3; c++)
            sums[bin].colour[c] += sign * own->weight * graded(key, own, c);
    }
}

/* Frames fill a bin differently. This moves a key's swatches, along its own trend from frame to
 * paint, to what the frames have in each bin on average. */
static void align(palette *key, const swatch_sum *filmed)
{
    for (int bin = 0; bin < BINS; bin++) {
        swatch *own = &key->swatches[bin];
        for (int i = 0; own->weight > 0 && i < 3 * 3; i++) {
            double step = filmed[bin].colour[i / 3] / filmed[bin].weight - own->filmed[i / 3];
            own->colour[i % 3] += (float)(key->trend[i / 3][TERMS + i % 3] * step);
        }
    }
}

static void align_all(palette *keys, int count, swatch_sum *sums)
{
    for (int i = 0; i < count; i++) {
        for (int bin = 0; bin < BINS; bin++) {
            const swatch *own = &keys[i].swatches[bin];
            sums[bin].weight += own->weight;
            for (int c = 0; c < 3; c++)
                sums[bin].colour[c] += (double)own->weight * own->filmed[c];
        }
    }
    for (int i = 0; i < count; i++)
        align(&keys[i], sums);
}

/* Least squares for the change of colour. Returns the share of the key that found agreement. */
static double fit(palette *key, const swatch_sum *others, double scale)
{
    equations rows = {{0}};
    double agreed = 0, whole = RIDGE;
    for (int bin = 0; bin < BINS; bin++) {
        const swatch *own = &key->swatches[bin];
        double weight = fmin(own->weight, others[bin].weight), change[3] = {0}, residual = 0;
        add_equation(rows, own->colour, change, STAYING_WEIGHT * own->weight);
        whole += own->weight;
        if (weight < RIDGE)
            continue;
        for (int c = 0; c < 3; c++) {
            double target = others[bin].colour[c] / others[bin].weight;
            change[c] = target - own->colour[c];
            residual += pow((target - graded(key, own, c)) / scale, 2);
        }
        weight /= (1 + residual) * (1 + residual);
        add_equation(rows, own->colour, change, weight);
        agreed += weight;
    }
    solve(rows);
    for (int c = 0; c < 3; c++)
        for (int term = 0; term < TERMS; term++)
            key->grade[c][term] = (c == term) + rows[term][TERMS + c];
    return agreed / whole;
}

/* Keeps the mean grade neutral, or the keys would come to agree by all fading to one colour.
 * `ties` say, from 0 to 1, how much each key has in common with the others, and so takes part. */
static void recentre(palette *keys, const double *ties, int count)
{
    for (int c = 0; c < 3; c++) {
        for (int term = 0; term < TERMS; term++) {
            double sum = 0, weight = RIDGE;
            for (int i = 0; i < count; i++) {
                sum += ties[i] * (keys[i].grade[c][term] - (c == term));
                weight += ties[i] * ties[i];
            }
            for (int i = 0; i < count; i++)
                keys[i].grade[c][term] -= ties[i] * sum / weight;
        }
    }
}

static void fit_all(palette *keys, double *ties, int count)
{
    swatch_sum sums[BINS] = {0};
    align_all(keys, count, sums);
    for (int round = 0; round < ROUNDS; round++) {
        double scale = FIRST_SCALE * pow(LAST_SCALE / FIRST_SCALE, fmin(2.0 * round / ROUNDS, 1));
        memset(sums, 0, sizeof sums);
        for (int i = 0; i < count; i++)
            add_to_sums(sums, &keys[i], 1);
        for (int i = 0; i < count; i++) {
            add_to_sums(sums, &keys[i], -1);
            double agreed = fit(&keys[i], sums, scale);
            ties[i] = agreed / (agreed + STAYING_WEIGHT);
            add_to_sums(sums, &keys[i], 1);
        }
        recentre(keys, ties, count);
    }
}

fsy_status colours_match(const clip *clip, int first, int count, fsy_grade *grades)
{
    palette *keys = calloc((size_t)count, sizeof *keys);
    double *ties = calloc((size_t)count, sizeof *ties);
    float(*filmed)[3] = malloc(SAMPLES * sizeof *filmed);
    bool has_room = keys && ties && filmed;
    fsy_status status =
        has_room ? FSY_OK : status_fail(FSY_OUT_OF_MEMORY, "out of memory for %d keys", count);
    for (int i = 0; has_room && status == FSY_OK && i < count; i++)
        status = read_palette(clip, clip->plan.keys[first + i], filmed, &keys[i]);
    if (has_room && status == FSY_OK) {
        fit_all(keys, ties, count);
        for (int i = 0; i < count * 3 * TERMS; i++) {
            int key = i / (3 * TERMS), c = i / TERMS % 3, term = i % TERMS;
            grades[key].rows[c][term] =
                (float)lround(keys[key].grade[c][term] * GRADE_STEPS) / GRADE_STEPS;
        }
    }
    free(keys);
    free(ties);
    free(filmed);
    return status;
}
