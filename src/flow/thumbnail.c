/* Shrinks frames to the thumbnails in which cuts are found. */
#include "base/curve.h"
#include "base/image.h"
#include "base/status.h"
#include "fragsynth/flow.h"

#include <math.h>

enum {
    WIDTH = FSY_THUMBNAIL_WIDTH,
    HEIGHT = FSY_THUMBNAIL_HEIGHT,
    CELL_SAMPLES = 6, /* each way, for a pixel of the thumbnail */
};

static void add_pixel(const fsy_image *frame, size_t pixel, float sum[3])
{
    size_t first = pixel * (size_t)frame->channels;
    if (frame->depth == FSY_U8 && frame->channels == 3) { /* most footage, at a tenth of the cost */
        for (size_t channel = 0; channel < 3; channel++)
            sum[channel] += (float)((const uint8_t *)frame->pixels)[first + channel] / 255;
        return;
    }
    bool has_alpha = frame->channels % 2 == 0;
    float alpha = has_alpha ? fsy_image_get(frame, first + (size_t)frame->channels - 1) : 1;
    for (size_t channel = 0; channel < 3; channel++)
        sum[channel] += alpha * fsy_image_get(frame, first + (frame->channels < 3 ? 0 : channel));
}

/* As a display would show it, which clips a highlight before that can light the whole cell. */
static void add_light(const fsy_image *frame, fsy_light light, size_t pixel, float sum[3])
{
    float colour[4];
    curve_read_pixel(frame, curve_undivided(curve_for_matching(light)), pixel, colour);
    float alpha = light & FSY_LIGHT_PREMULTIPLIED ? 1 : colour[3];
    for (int channel = 0; channel < 3; channel++)
        sum[channel] += alpha * fminf(colour[channel], 1);
}

static int sample_position(int cell, int sample, int cells, int side)
{
    return (2 * (cell * CELL_SAMPLES + sample) + 1) * side / (2 * cells * CELL_SAMPLES);
}

static void shrink_cell(const fsy_image *frame, fsy_light light, int x, int y,
                        fsy_thumbnail *thumbnail)
{
    float sum[3] = {0};
    for (int j = 0; j < CELL_SAMPLES; j++) {
        size_t row = (size_t)sample_position(y, j, HEIGHT, frame->height) * (size_t)frame->width;
        for (int i = 0; i < CELL_SAMPLES; i++) {
            size_t pixel = row + (size_t)sample_position(x, i, WIDTH, frame->width);
            if (light)
                add_light(frame, light, pixel, sum);
            else
                add_pixel(frame, pixel, sum);
        }
    }
    fsy_image cell = {1, 1, 3, FSY_U8, thumbnail->rgb[y][x]};
    for (size_t channel = 0; channel < 3; channel++)
        fsy_image_set(&cell, channel, sum[channel] / (CELL_SAMPLES * CELL_SAMPLES));
}

fsy_status fsy_make_thumbnail(const fsy_image *frame, fsy_thumbnail *thumbnail)
{
    return fsy_make_light_thumbnail(frame, 0, thumbnail);
}

fsy_status fsy_make_light_thumbnail(const fsy_image *frame, fsy_light light,
                                    fsy_thumbnail *thumbnail)
{
    if (!thumbnail)
        return status_fail(FSY_BAD_ARGUMENT, "the thumbnail is missing");
    fsy_status status = image_check_picture(frame, "the frame");
    if (status == FSY_OK)
        status = light_check(light);
    for (int y = 0; y < HEIGHT && status == FSY_OK; y++)
        for (int x = 0; x < WIDTH; x++)
            shrink_cell(frame, light_of(frame, light), x, y, thumbnail);
    return status;
}
