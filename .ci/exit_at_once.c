/* A Linux library that .ci/check_windows preloads into Wine's programs.
 *
 * When a Windows program has ended, Wine calls the Linux exit(), and half a second later its server
 * sends SIGKILL, which would replace the status. Mesa's exit handler waits for the threads of its
 * shader cache. They have the lowest priority, so on a busy machine they can take longer than
 * that. The Windows program has already run its own handlers, so Linux's are skipped. */
#include <stdlib.h>
#include <unistd.h>

void exit(int status)
{
    _exit(status);
}
