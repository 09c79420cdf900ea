/* What Linux does not share with posix.c. */
#include "base/platform.h"

#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <unistd.h>

#define MOST_CORES_USED 32 /* by llvmpipe */

/* The columns of /proc/self/statm, which counts pages. */
enum { COLUMN_ALL = 0, COLUMN_DATA = 5 };

bool platform_cache_home(text *path)
{
    const char *cache = getenv("XDG_CACHE_HOME");
    const char *home = getenv("HOME");
    if (cache && cache[0] == '/')
        text_append(path, "%s", cache);
    else if (home && home[0] == '/')
        text_append(path, "%s/.cache", home);
    else
        return false;
    return true;
}

static double bytes_mapped(int column)
{
    char line[256] = "";
    FILE *file = fopen("/proc/self/statm", "re");
    if (!file)
        return 0;
    char *at = fgets(line, sizeof line, file);
    fclose(file);
    double pages = 0;
    for (int i = 0; at && i <= column; i++)
        pages = (double)strtoull(at, &at, 10);
    return pages * (double)sysconf(_SC_PAGESIZE);
}

static double bytes_of_stacks(int threads_a_core)
{
    pthread_attr_t defaults;
    size_t stack = 0;
    if (threads_a_core == 0 || pthread_attr_init(&defaults) != 0)
        return 0;
    pthread_attr_getstacksize(&defaults, &stack);
    pthread_attr_destroy(&defaults);
    long cores = sysconf(_SC_NPROCESSORS_ONLN);
    return (double)stack * threads_a_core *
           (double)(cores < MOST_CORES_USED ? cores : MOST_CORES_USED);
}

static bool fits_limit(int resource, int column, size_t bytes, int threads_a_core)
{
    struct rlimit limit;
    return getrlimit(resource, &limit) != 0 || limit.rlim_cur == RLIM_INFINITY ||
           bytes_mapped(column) + (double)bytes + bytes_of_stacks(threads_a_core) <=
               (double)limit.rlim_cur;
}

bool platform_has_room(size_t bytes, int threads_a_core)
{
    return fits_limit(RLIMIT_AS, COLUMN_ALL, bytes, threads_a_core) &&
           fits_limit(RLIMIT_DATA, COLUMN_DATA, bytes, threads_a_core);
}
