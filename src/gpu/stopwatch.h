/* The device's own clock around a stretch of work, transfers included. */
#ifndef GPU_STOPWATCH_H
#define GPU_STOPWATCH_H

#include "gpu/gpu.h"

typedef struct gpu_stopwatch {
    unsigned queries[2];
} gpu_stopwatch;

/* Neither of these waits. */
gpu_stopwatch gpu_start_stopwatch(void);
void gpu_stop_stopwatch(const gpu_stopwatch *stopwatch);

/* Waits for the work, and ends the stopwatch. In seconds. */
double gpu_read_stopwatch(const gpu_stopwatch *stopwatch);

#endif
