#ifndef CLI_COMMON_THREADS_H
#define CLI_COMMON_THREADS_H

#include "io/base/error.h"

/* A pool whose threads start now. One that starts them on demand would leave work undone for ever
 * where a limit on memory or processes is reached by then. Ends the program if none can start. */
GThreadPool *threads_start(GFunc work, void *user, int count);

#endif
