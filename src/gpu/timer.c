/* Totals for the profile: timer queries around passes, and the clock around host phases. */
#include "base/platform.h"
#include "gpu/state.h"

#include <stdio.h>
#include <string.h>

/* Past MAX_TIMINGS names, the last total takes the rest. */
static fsy_timing *total_for(timers *timers, const char *name, bool is_pass)
{
    for (int i = 0; i < timers->total_count; i++)
        if (timers->totals[i].is_pass == is_pass &&
            strncmp(timers->names[i], name, NAME_CAPACITY - 1) == 0)
            return &timers->totals[i];
    if (timers->total_count == MAX_TIMINGS)
        return &timers->totals[MAX_TIMINGS - 1];
    int index = timers->total_count++;
    snprintf(timers->names[index], NAME_CAPACITY, "%s", name);
    timers->totals[index] = (fsy_timing){.name = timers->names[index], .is_pass = is_pass};
    return &timers->totals[index];
}

/* llvmpipe gives a query no start time until the context has had a framebuffer. */
void timers_warm_up(gpu *gpu)
{
    if (!gpu->timers.enabled || !gpu->device.is_software)
        return;
    gpu_texture *scratch = gpu_acquire(gpu, "timer warm-up", 1, 1, GPU_R8);
    if (gpu->status == FSY_OK) {
        bind_framebuffer(gpu, scratch, 0, NULL);
        glClear(GL_COLOR_BUFFER_BIT);
    }
    gpu_release(gpu, &scratch);
}

void timer_add_phase(gpu *gpu, const char *name, double start_seconds)
{
    fsy_timing *total = total_for(&gpu->timers, name, false);
    total->count++;
    total->seconds += platform_seconds() - start_seconds;
}

void timer_begin_pass(gpu *gpu, const char *name, double pixels)
{
    timers *timers = &gpu->timers;
    if (!timers->enabled)
        return;
    if (timers->pending_count == MAX_PENDING_TIMERS)
        timers_collect(gpu);
    fsy_timing *total = total_for(timers, name, true);
    total->count++;
    total->megapixels += pixels / 1e6;
    timers->owners[timers->pending_count] = total;
    glBeginQuery(GL_TIME_ELAPSED, timers->queries[timers->pending_count++]);
}

void timer_end_pass(gpu *gpu)
{
    if (gpu->timers.enabled)
        glEndQuery(GL_TIME_ELAPSED);
}

void timers_collect(gpu *gpu)
{
    timers *timers = &gpu->timers;
    for (int i = 0; i < timers->pending_count; i++) {
        GLuint64 nanoseconds = 0;
        glGetQueryObjectui64v(timers->queries[i], GL_QUERY_RESULT, &nanoseconds);
        timers->owners[i]->seconds += 1e-9 * (double)nanoseconds;
    }
    timers->pending_count = 0;
}

const fsy_timing *gpu_timing(const gpu *gpu, int index)
{
    return index >= 0 && index < gpu->timers.total_count ? &gpu->timers.totals[index] : NULL;
}

void gpu_finish(gpu *gpu)
{
    if (gpu->status != FSY_OK)
        return;
    GLsync fence = glFenceSync(GL_SYNC_GPU_COMMANDS_COMPLETE, 0);
    wait_for_fence(gpu, &fence);
    timers_collect(gpu);
}

/* Timestamps, since elapsed-time queries cannot nest around those of the profile. */
gpu_stopwatch gpu_start_stopwatch(void)
{
    gpu_stopwatch stopwatch;
    glGenQueries(2, stopwatch.queries);
    glQueryCounter(stopwatch.queries[0], GL_TIMESTAMP);
    glFlush();
    return stopwatch;
}

void gpu_stop_stopwatch(const gpu_stopwatch *stopwatch)
{
    glQueryCounter(stopwatch->queries[1], GL_TIMESTAMP);
}

double gpu_read_stopwatch(const gpu_stopwatch *stopwatch)
{
    GLuint64 start = 0, stop = 0;
    glGetQueryObjectui64v(stopwatch->queries[0], GL_QUERY_RESULT, &start);
    glGetQueryObjectui64v(stopwatch->queries[1], GL_QUERY_RESULT, &stop);
    glDeleteQueries(2, stopwatch->queries);
    return stop > start ? 1e-9 * (double)(stop - start) : 0;
}
