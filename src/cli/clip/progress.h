/* Frames, rate and time left: a bar on a terminal, and a line now and then in a log. */
#ifndef CLI_CLIP_PROGRESS_H
#define CLI_CLIP_PROGRESS_H

#include <glib.h>

/* A step is one frame in one direction: between two keys a frame takes two. */
typedef struct meter {
    gint64 frame_count, step_count;
    gint64 frames_done, steps_done;
    gint64 frames_kept; /* by -resume, and not counted above */
    gint64 start_time, line_time;
} meter;

void meter_start(meter *meter);
void meter_show(meter *meter);

/* Sums up a run that succeeded. */
void meter_finish(const meter *meter);

#endif
