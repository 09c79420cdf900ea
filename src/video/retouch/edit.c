#include "video/retouch/edit.h"

#include "base/image.h"
#include "base/status.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    BLOCK = 8,        /* pixels, as in a JPEG */
    NOISE_BINS = 256, /* of a block's noise, in steps of 1 / NOISE_STEPS */
    NOISE_STEPS = 64,
    LEAST_CONTRAST = 8, /* grey levels: a flatter block may come through a JPEG unchanged */
    LEAST_STRONG = 4,   /* pixels of 5 by 5 that must pass the limit */
    FEATHER = 3,        /* pixels */
};

#define LEVELS 255.0f
#define ROUNDING 0.998f     /* grey levels: a deep frame may have been cut down to 8 bits */
#define QUIET_SHARE 0.3     /* of the blocks, that are taken to hold no edit */
#define MOST_NOISE 2.0f     /* more than a poor JPEG's means that the edit is everywhere */
#define NOISE_MARGIN 3.2f   /* from a quiet block's largest difference to any block's */
#define FAINT_SHARE 0.6f    /* of the limit, for the mean difference of 5 by 5 pixels */
#define LEAST_NOISE 0.3f    /* of a JPEG, even one that was saved just as the frame was */
#define SPECKLE 8.0f        /* grey levels */
#define SPECKLED_SHARE 0.03 /* of the blocks: more means a JPEG */
#define BLEED 0.5f          /* of the frame's contrast in chroma, which a JPEG keeps at half size */
#define ALPHA_TOLERANCE 0.003f

/* Straight RGBA. */
static void get_colour(const fsy_image *image, size_t pixel, float colour[4])
{
    size_t first = pixel * (size_t)image->channels;
    for (int c = 0; c < 3; c++)
        colour[c] = fsy_image_get(image, first + (image->channels < 3 ? 0 : (size_t)c));
    colour[3] = image->channels % 2 ? 1 : fsy_image_get(image, first + (size_t)image->channels - 1);
}

/* Fills the matte with the key's alpha, and says whether that is the edit. */
static bool take_alpha(const fsy_image *key, const fsy_image *frame, float *matte)
{
    bool is_layer = false;
    for (size_t i = 0; (key->channels % 2 == 0 || !frame) && i < image_pixel_count(key); i++) {
        float own[4], under[4];
        get_colour(key, i, own);
        get_colour(frame ? frame : key, i, under);
        matte[i] = fminf(fmaxf(own[3], 0), 1);
        is_layer |= !frame || own[3] < fminf(under[3], 1) - ALPHA_TOLERANCE;
    }
    return is_layer;
}

/* In grey levels: luma, and blue and red less the luma. */
static void to_luma_and_chroma(const float colour[3], float alpha, float levels[3])
{
    float luma = 0.299f * colour[0] + 0.587f * colour[1] + 0.114f * colour[2];
    levels[0] = LEVELS * alpha * luma;
    levels[1] = LEVELS * alpha * (colour[2] - luma);
    levels[2] = LEVELS * alpha * (colour[0] - luma);
}

typedef struct block {
    float low[3], high[3]; /* of the frame's luma and chroma */
    float least, most;     /* difference */
    float contrast, bleed; /* about the block, which a JPEG's errors grow with */
} block;

typedef struct comparison {
    int width, height, across, down;
    float (*differences)[3]; /* in luma and chroma */
    block *blocks;
    float noise;
} comparison;

static block *block_at(const comparison *self, int x, int y)
{
    return &self->blocks[y / BLOCK * self->across + x / BLOCK];
}

static void compare(comparison *self, const fsy_image *key, const fsy_image *frame)
{
    for (size_t i = 0; i < image_pixel_count(key); i++) {
        int x = (int)(i % (size_t)self->width), y = (int)(i / (size_t)self->width);
        block *at = block_at(self, x, y);
        bool is_first = x % BLOCK == 0 && y % BLOCK == 0;
        float own[4], under[4];
        get_colour(key, i, own);
        get_colour(frame, i, under);
        /* A key of whole numbers cannot hold what is brighter than white. */
        for (int c = 0; c < 3 && key->depth != FSY_F32 && frame->depth == FSY_F32; c++)
            under[c] = fminf(fmaxf(under[c], 0), 1);
        float painted[3], filmed[3];
        to_luma_and_chroma(own, under[3], painted);
        to_luma_and_chroma(under, under[3], filmed);
        for (int c = 0; c < 3; c++) {
            float difference = self->differences[i][c] = painted[c] - filmed[c];
            at->least = difference < at->least ? difference : at->least;
            at->most = difference > at->most ? difference : at->most;
            at->low[c] = is_first || filmed[c] < at->low[c] ? filmed[c] : at->low[c];
            at->high[c] = is_first || filmed[c] > at->high[c] ? filmed[c] : at->high[c];
        }
    }
}

static float largest_in(const block *at)
{
    return -at->least > at->most ? -at->least : at->most;
}

static void measure_contrast(const comparison *self, int column, int row)
{
    block *own = &self->blocks[row * self->across + column];
    for (int i = 0; i < 9; i++) {
        const block *at = block_at(self, BLOCK * clamp_int(column + i % 3 - 1, 0, self->across - 1),
                                   BLOCK * clamp_int(row + i / 3 - 1, 0, self->down - 1));
        /* An edit's own edges ring too. */
        own->contrast = fmaxf(own->contrast, fmaxf(at->high[0] - at->low[0], largest_in(at)));
        own->bleed =
            fmaxf(own->bleed, BLEED * fmaxf(at->high[1] - at->low[1], at->high[2] - at->low[2]));
    }
}

static float noise_scale(const block *at)
{
    return sqrtf(at->contrast + LEAST_CONTRAST);
}

/* What saving did to the key, from the blocks that changed least. 0 for a lossless key. */
static void measure_noise(comparison *self)
{
    int counts[NOISE_BINS] = {0}, total = 0, same = 0, speckled = 0, bin = 0;
    for (int i = 0; i < self->across * self->down; i++) {
        const block *at = &self->blocks[i];
        measure_contrast(self, i % self->across, i / self->across);
        if (at->contrast < LEAST_CONTRAST)
            continue;
        counts[(int)fminf(largest_in(at) / noise_scale(at) * NOISE_STEPS, NOISE_BINS - 1)]++;
        total++;
        same += largest_in(at) <= ROUNDING;
        speckled += largest_in(at) < SPECKLE && fminf(-at->least, at->most) > ROUNDING;
    }
    for (int below = counts[0]; below < QUIET_SHARE * total;)
        below += counts[++bin];
    float noise = (float)bin / NOISE_STEPS;
    bool is_lossless = same >= total / 20 && speckled <= SPECKLED_SHARE * total;
    self->noise = is_lossless || noise > MOST_NOISE ? 0 : fmaxf(noise, LEAST_NOISE);
}

static float strength_of(const float difference[3], float bleed)
{
    return fmaxf(fabsf(difference[0]), fmaxf(fabsf(difference[1]), fabsf(difference[2])) - bleed);
}

static bool is_edited(const comparison *self, int x, int y)
{
    const block *at = block_at(self, x, y);
    if (largest_in(at) <= ROUNDING)
        return false;
    const float *difference = self->differences[(size_t)y * (size_t)self->width + (size_t)x];
    if (self->noise == 0)
        return strength_of(difference, 0) > ROUNDING;
    float limit = NOISE_MARGIN * self->noise * noise_scale(at),
          own = strength_of(difference, at->bleed);
    if (own <= FAINT_SHARE * limit)
        return false;
    /* Artefacts are specks, and cancel out over a few pixels. */
    float mean[3] = {0};
    int strong = 0;
    for (int i = 0; i < 25; i++) {
        size_t row = (size_t)clamp_int(y + i / 5 - 2, 0, self->height - 1);
        size_t column = (size_t)clamp_int(x + i % 5 - 2, 0, self->width - 1);
        const float *near = self->differences[row * (size_t)self->width + column];
        for (int c = 0; c < 3; c++)
            mean[c] += near[c] / 25;
        strong += strength_of(near, at->bleed) > limit;
    }
    return strong >= LEAST_STRONG ? own > limit
                                  : strength_of(mean, at->bleed) > FAINT_SHARE * limit;
}

/* The matte stays opaque for one pixel beyond the edit, so that what the edit covers does not show
 * when the tracking is a little off. */
static void stamp(const comparison *self, int x, int y, float *matte)
{
    static const float BY_SQUARED_DISTANCE[2 * FEATHER * FEATHER + 1] = {
        1, 1, 1, 0, 0.6f, 0.5f, 0, 0, 0.25f, 0.2f, 0.1f};
    for (int v = max_int(y - FEATHER, 0); v <= min_int(y + FEATHER, self->height - 1); v++) {
        float *row = matte + (size_t)v * (size_t)self->width;
        for (int u = max_int(x - FEATHER, 0); u <= min_int(x + FEATHER, self->width - 1); u++) {
            float cover = BY_SQUARED_DISTANCE[(u - x) * (u - x) + (v - y) * (v - y)];
            row[u] = cover > row[u] ? cover : row[u];
        }
    }
}

static fsy_status take_difference(const fsy_image *key, const fsy_image *frame, float *matte)
{
    comparison self = {key->width, key->height, divide_up(key->width, BLOCK),
                       divide_up(key->height, BLOCK)};
    self.differences = calloc((size_t)self.height, (size_t)self.width * sizeof *self.differences);
    self.blocks = calloc((size_t)self.across * (size_t)self.down, sizeof *self.blocks);
    bool has_room = self.differences && self.blocks;
    if (has_room) {
        compare(&self, key, frame);
        measure_noise(&self);
        memset(matte, 0, image_pixel_count(key) * sizeof *matte);
        for (int y = 0; y < self.height; y++)
            for (int x = 0; x < self.width; x++)
                if (is_edited(&self, x, y))
                    stamp(&self, x, y, matte);
    }
    free((void *)self.differences);
    free(self.blocks);
    return has_room ? FSY_OK : status_fail(FSY_OUT_OF_MEMORY, "out of memory for a key's edit");
}

fsy_status retouch_find_matte(const fsy_image *key, const fsy_image *frame, fsy_image *matte)
{
    fsy_status status = image_prepare(matte, key->width, key->height, 1, FSY_F32);
    if (status == FSY_OK && !take_alpha(key, frame, matte->pixels) && frame)
        status = take_difference(key, frame, matte->pixels);
    return status;
}

fsy_status retouch_cut_out(const fsy_image *key, const fsy_image *matte, rect *part,
                           fsy_image *edit)
{
    *part = rect_grown(*part, 1, key);
    fsy_status status = fsy_image_alloc(edit, part->width, part->height, 4, FSY_F32);
    for (int y = 0; status == FSY_OK && y < part->height; y++) {
        for (int x = 0; x < part->width; x++) {
            size_t pixel = (size_t)(part->y + y) * (size_t)key->width + (size_t)(part->x + x);
            float *colour = image_pixel(edit, x, y), cover = ((const float *)matte->pixels)[pixel];
            get_colour(key, pixel, colour);
            for (int c = 0; c < 4; c++)
                colour[c] = c < 3 ? colour[c] * cover : cover;
        }
    }
    return status;
}
