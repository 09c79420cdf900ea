#include "gpu/stopwatch.h"

#include <GL/glew.h>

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
