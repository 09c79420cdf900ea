/* What macOS does not share with posix.c. */
#include "base/platform.h"

#include <stdlib.h>

bool platform_cache_home(text *path)
{
    const char *home = getenv("HOME");
    if (!home || home[0] != '/')
        return false;
    text_append(path, "%s/Library/Caches", home);
    return true;
}

/* Every process here starts with gigabytes of address space, so nobody limits that. */
bool platform_has_room(size_t bytes, int threads_a_core)
{
    (void)bytes, (void)threads_a_core;
    return true;
}
