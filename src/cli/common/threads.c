#include "cli/common/threads.h"

#include "cli/common/report.h"

#include <stdlib.h>

GThreadPool *threads_start(GFunc work, void *user, int count)
{
    g_autoptr(GError) error = NULL;
    GThreadPool *pool = g_thread_pool_new(work, user, count, TRUE, &error);
    if (error && (!pool || g_thread_pool_get_num_threads(pool) == 0)) {
        report_error("cannot start a thread; raise the limit on memory or processes (%s)",
                     error->message);
        exit(EXIT_FAILURE);
    }
    return pool;
}
