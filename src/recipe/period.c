#include "recipe/period.h"

#include <stdlib.h>
#include <string.h>

#define MOST_ERROR_SHARE 0.004       /* of the rim's variance */
#define LEAST_VARIANCE (0.03 * 0.03) /* a flatter rim says nothing of a period */

enum { RIM = 6 /* pixels */, MOST_TRIES = 64, STRIDE = 7919 /* a prime */ };

typedef struct point {
    int x, y;
} point;

typedef struct search {
    const fsy_image *picture, *holes;
    rect bounds;
    point *rim;
    int count;
} search;

static bool is_inside(const fsy_image *image, int x, int y)
{
    return x >= 0 && y >= 0 && x < image->width && y < image->height;
}

static bool is_hole(const fsy_image *holes, int x, int y)
{
    return is_inside(holes, x, y) && *(const uint8_t *)image_pixel(holes, x, y);
}

static bool is_known(const fsy_image *holes, int x, int y)
{
    return is_inside(holes, x, y) && !is_hole(holes, x, y);
}

static double sample(const fsy_image *picture, int x, int y, int channel)
{
    size_t pixel = (size_t)y * (size_t)picture->width + (size_t)x;
    return fsy_image_get(picture, pixel * (size_t)picture->channels + (size_t)channel);
}

static bool is_on_rim(const fsy_image *holes, int x, int y)
{
    for (int away = 1; away <= RIM && !is_hole(holes, x, y); away++)
        if (is_hole(holes, x - away, y) || is_hole(holes, x + away, y) ||
            is_hole(holes, x, y - away) || is_hole(holes, x, y + away))
            return true;
    return false;
}

/* Summed over the channels. */
static double rim_variance(const search *self)
{
    double variance = 0;
    for (int c = 0; c < self->picture->channels; c++) {
        double sum = 0, squares = 0;
        for (const point *at = self->rim; at < self->rim + self->count; at++) {
            double value = sample(self->picture, at->x, at->y, c);
            sum += value;
            squares += value * value;
        }
        variance += (squares - sum * sum / self->count) / self->count;
    }
    return variance;
}

/* The mean squared error, or `limit` as soon as it is clear that it is no lower. The rim is taken
 * in a scattered order, so that a wrong shift fails after a few pixels. */
static double rim_error(const search *self, point shift, double limit)
{
    enum { SLACK = 16 };
    int stride = self->count % STRIDE ? STRIDE : 1, compared = 0;
    double sum = 0;
    for (int i = 0; i < self->count; i++) {
        point at = self->rim[(int64_t)i * stride % self->count];
        if (is_known(self->holes, at.x + shift.x, at.y + shift.y)) {
            compared++;
            for (int c = 0; c < self->picture->channels; c++) {
                double error = sample(self->picture, at.x, at.y, c) -
                               sample(self->picture, at.x + shift.x, at.y + shift.y, c);
                sum += error * error;
            }
        }
        if (sum > 2 * limit * (compared + SLACK) || 4 * compared + SLACK < 3 * i)
            return limit;
    }
    return compared > 0 ? sum / compared : limit;
}

static bool leads_to_known(const search *self, point shift)
{
    rect area = self->bounds;
    for (int y = area.y; y < area.y + area.height; y++)
        for (int x = area.x; x < area.x + area.width; x++)
            if (is_hole(self->holes, x, y) && !is_known(self->holes, x + shift.x, y + shift.y))
                return false;
    return true;
}

/* Only shifts that clear the bounds, since the others mostly lead from the hole into itself. */
static bool find_shift(const search *self, double most_error, point *best)
{
    const rect area = self->bounds;
    double least = most_error;
    int tries = 0;
    for (int y = 0; y + area.height <= self->picture->height; y++) {
        for (int x = 0; x + area.width <= self->picture->width; x++) {
            point shift = {x - area.x, y - area.y};
            if (abs(shift.x) < area.width && abs(shift.y) < area.height)
                continue;
            double error = rim_error(self, shift, least);
            tries += error < least;
            if (error < least && leads_to_known(self, shift)) {
                least = error;
                *best = shift;
            }
            if (least == 0 || tries >= MOST_TRIES)
                return least < most_error;
        }
    }
    return least < most_error;
}

bool recipe_continue_pattern(fsy_image *picture, const fsy_image *holes, rect bounds)
{
    rect around = rect_grown(bounds, RIM, holes);
    search self = {picture, holes, bounds,
                   malloc((size_t)around.width * (size_t)around.height * sizeof(point))};
    for (int y = around.y; self.rim && y < around.y + around.height; y++)
        for (int x = around.x; x < around.x + around.width; x++)
            if (is_on_rim(holes, x, y))
                self.rim[self.count++] = (point){x, y};
    double variance = self.count > 0 ? rim_variance(&self) : 0;
    point shift = {0};
    bool is_found =
        variance > LEAST_VARIANCE && find_shift(&self, MOST_ERROR_SHARE * variance, &shift);
    free(self.rim);
    size_t bytes = (size_t)picture->channels * depth_bytes(picture->depth);
    for (int y = bounds.y; is_found && y < bounds.y + bounds.height; y++)
        for (int x = bounds.x; x < bounds.x + bounds.width; x++)
            if (is_hole(holes, x, y))
                memcpy(image_pixel(picture, x, y), image_pixel(picture, x + shift.x, y + shift.y),
                       bytes);
    return is_found;
}
