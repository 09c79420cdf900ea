#include <stdio.h>
#include <stdlib.h>
#include <string.h>
/* scratch: NAME="a,b,c" by index, last repeats */
static inline double knob(const char *name, int index, double fallback)
{
    const char *s = getenv(name);
    if (!s)
        return fallback;
    while (index-- > 0 && strchr(s, ','))
        s = strchr(s, ',') + 1;
    return atof(s);
}
