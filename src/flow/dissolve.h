/* Tells a dissolve by two signs that motion leaves alone: mixing two pictures halves their detail,
 * and takes their broad colours along a straight line from one to the other. */
#ifndef FLOW_DISSOLVE_H
#define FLOW_DISSOLVE_H

#include "fragsynth/flow.h"

enum { SUMMARY_COLUMNS = 4, SUMMARY_ROWS = 3, SUMMARY_VALUES = 3 * SUMMARY_COLUMNS * SUMMARY_ROWS };

typedef struct frame_summary {
    float colours[SUMMARY_VALUES]; /* the means of a grid of cells */
    float brightness;              /* their mean, from 0 to 255 */
    float detail;                  /* the mean squared difference of pixels a few apart */
} frame_summary;

frame_summary summarise_frame(const fsy_thumbnail *thumbnail);

/* Of one colour, as at the end of a fade. */
bool is_blank(const frame_summary *frame);

/* How well the frames between frames[0] and frames[steps] pass for a dissolve from one to the
 * other: 0 if not at all, and most when those two are its true ends. */
float dissolve_score(const frame_summary *frames, int steps);

#endif
