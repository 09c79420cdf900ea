#include "flow/dissolve.h"

#include <math.h>

enum {
    CELL_WIDTH = FSY_THUMBNAIL_WIDTH / SUMMARY_COLUMNS,
    CELL_HEIGHT = FSY_THUMBNAIL_HEIGHT / SUMMARY_ROWS,
    DETAIL_SPAN = 2, /* pixels: far enough apart that motion blur takes little away */
};

/* In squared grey levels. It keeps ratios of flat pictures near 1. */
#define NOISE_DETAIL 2.0f
#define BLANK_DETAIL 5.0f
/* The middle of a dissolve keeps about half. */
#define MOST_CONTRAST_KEPT 0.8f
/* A frame that lacks this share of its detail counts neither for nor against a dissolve. */
#define NEUTRAL_LOSS 0.1f
/* An even dissolve loses a third on average. */
#define LEAST_MEAN_LOSS 0.24f
/* The mean squared distance of the colours from the line, over that of its ends from each other. */
#define MOST_DEVIATION 0.05f
/* Motion adds this share of the detail, which matters where both shots have the same colours. */
#define DEVIATION_BY_MOTION 0.03f

frame_summary summarise_frame(const fsy_thumbnail *thumbnail)
{
    int sums[SUMMARY_VALUES] = {0};
    int64_t squares = 0;
    for (int y = 0; y < FSY_THUMBNAIL_HEIGHT; y++) {
        for (int x = 0; x < FSY_THUMBNAIL_WIDTH; x++) {
            int cell = y / CELL_HEIGHT * SUMMARY_COLUMNS + x / CELL_WIDTH;
            for (int channel = 0; channel < 3; channel++) {
                int own = thumbnail->rgb[y][x][channel];
                int across =
                    x < DETAIL_SPAN ? 0 : own - thumbnail->rgb[y][x - DETAIL_SPAN][channel];
                int down = y < DETAIL_SPAN ? 0 : own - thumbnail->rgb[y - DETAIL_SPAN][x][channel];
                sums[3 * cell + channel] += own;
                squares += across * across + down * down;
            }
        }
    }
    frame_summary summary = {.detail = (float)squares / (2 * sizeof thumbnail->rgb) + NOISE_DETAIL};
    for (int i = 0; i < SUMMARY_VALUES; i++) {
        summary.colours[i] = (float)sums[i] / (CELL_WIDTH * CELL_HEIGHT);
        summary.brightness += summary.colours[i] / SUMMARY_VALUES;
    }
    return summary;
}

bool is_blank(const frame_summary *frame)
{
    return frame->detail <= BLANK_DETAIL;
}

static float between(float from, float to, int step, int steps)
{
    return from + (to - from) * (float)step / (float)steps;
}

static bool colours_go_straight(const frame_summary *frames, int steps)
{
    float deviation = 0, length = 0;
    for (int i = 0; i < SUMMARY_VALUES; i++) {
        float from = frames[0].colours[i], to = frames[steps].colours[i];
        length += (to - from) * (to - from);
        for (int step = 1; step < steps; step++) {
            float off = frames[step].colours[i] - between(from, to, step, steps);
            deviation += off * off;
        }
    }
    float moved =
        DEVIATION_BY_MOTION * SUMMARY_VALUES * fminf(frames[0].detail, frames[steps].detail);
    return deviation < (MOST_DEVIATION * length + moved) * (float)(steps - 1);
}

static float contrast_of(const frame_summary *frame)
{
    return frame->detail / (frame->brightness * frame->brightness + 1);
}

/* A light that dims takes detail too, but leaves the contrast and never empties the picture. */
static bool is_change_of_illumination(const frame_summary *frames, int steps)
{
    float ends = (contrast_of(&frames[0]) + contrast_of(&frames[steps])) / 2;
    return !is_blank(&frames[0]) && !is_blank(&frames[steps]) &&
           contrast_of(&frames[steps / 2]) > MOST_CONTRAST_KEPT * ends;
}

float dissolve_score(const frame_summary *frames, int steps)
{
    float loss = 0, mixed = (float)(steps - 1);
    for (int step = 1; step < steps; step++) {
        /* Below what a mix would keep, less detail is no further sign of one. */
        float from = frames[0].detail, to = frames[steps].detail,
              share = between(0, 1, step, steps);
        float unmixed = between(from, to, step, steps);
        float expected = (1 - share) * (1 - share) * from + share * share * to;
        loss += 1 - (expected + fabsf(frames[step].detail - expected)) / unmixed;
    }
    if (loss <= LEAST_MEAN_LOSS * mixed || is_change_of_illumination(frames, steps) ||
        !colours_go_straight(frames, steps))
        return 0;
    return loss - NEUTRAL_LOSS * mixed;
}
