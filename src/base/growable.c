#include "base/growable.h"

#include "base/status.h"

#include <string.h>

void growable_init(void *given, size_t given_size, const void *defaults, size_t size)
{
    if (given_size < sizeof given_size)
        return;
    memset(given, 0, given_size);
    if (defaults)
        memcpy(given, defaults, given_size < size ? given_size : size);
    memcpy(given, &given_size, sizeof given_size);
}

fsy_status growable_read(void *full, size_t size, const void *given, const char *name)
{
    if (!given)
        return FSY_OK;
    size_t given_size;
    memcpy(&given_size, given, sizeof given_size);
    if (given_size < sizeof given_size)
        return status_fail(FSY_BAD_ARGUMENT, "fsy_%s has no size; start from fsy_default_%s()",
                           name, name);
    if (given_size > size)
        return status_fail(FSY_BAD_ARGUMENT, "fsy_%s comes from a newer fragsynth than this, %s",
                           name, FSY_VERSION);
    memcpy(full, given, given_size);
    memcpy(full, &size, sizeof size);
    return FSY_OK;
}
