/* A Linux library that .ci/check_windows preloads into Wine's programs.
 *
 * When a Windows program ends, Wine's server cuts off its other threads and then signals them. One
 * that notices in between prints "wine client error", which a test would take for the program's
 * words. The program writes to the descriptor, and only Wine to Linux's stream, so that stream goes
 * to the file that WINE_LOG names. */
#include <stdio.h>
#include <stdlib.h>

__attribute__((constructor)) static void divert_stderr(void)
{
    const char *path = getenv("WINE_LOG");
    FILE *log = path ? fopen(path, "ae") : NULL;
    if (!log)
        return;
    setvbuf(log, NULL, _IONBF, 0);
    stderr = log;
}
