/* Linked into the sanitized programs, so that the driver stays loaded. Otherwise its own leaks have
 * no library's name to be known by, and ThreadSanitizer stops when one in uninstrumented.txt goes.
 */
#include <dlfcn.h>

int dlclose(void *handle)
{
    (void)handle;
    return 0;
}
