/* What Linux does not share with posix.c. */
#define _GNU_SOURCE /* for F_SETPIPE_SZ and pthread_setattr_default_np() */

#include "io/base/system.h"

#include <fcntl.h>
#include <gio/gfiledescriptorbased.h>
#include <malloc.h>
#include <pthread.h>
#include <signal.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

#define PIPE_BYTES (1 << 20) /* the most that Linux gives by default */
#define SMALL_STACK_BYTES ((size_t)2 << 20)
#define LITTLE_ROOM_BYTES ((size_t)256 << 20)

void system_widen_pipe(void *stream)
{
    (void)fcntl(g_file_descriptor_based_get_fd(stream), F_SETPIPE_SZ, PIPE_BYTES);
}

char *system_file_identity(const char *path)
{
    struct stat file = {0};
    (void)stat(path, &file); /* reading it reports a failure */
    return g_strdup_printf("%ju %jd %jd.%ld %s", (uintmax_t)file.st_ino, (intmax_t)file.st_size,
                           (intmax_t)file.st_ctim.tv_sec, file.st_ctim.tv_nsec, path);
}

static bool is_limited(int resource)
{
    struct rlimit limit;
    return getrlimit(resource, &limit) == 0 && limit.rlim_cur != RLIM_INFINITY;
}

/* Drivers and GLib crash where an allocation fails. With room to spare it is another fault. */
static void on_crash(int number)
{
    static const char words[] = "fragsynth: error: out of memory within the process's limit; raise "
                                "it (ulimit -v or -d), or use smaller pictures\n";
    int flags = MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE;
    if (mmap(NULL, LITTLE_ROOM_BYTES, PROT_READ | PROT_WRITE, flags, -1, 0) == MAP_FAILED) {
        (void)system_write(STDERR_FILENO, SYSTEM_IN_ORDER, words, sizeof words - 1);
        _exit(EXIT_FAILURE);
    }
    (void)signal(number, SIG_DFL);
    (void)raise(number);
}

/* Each thread would otherwise reserve 64 MiB of heap and 8 MiB of stack, and use little of it. */
static void fit_memory_limit(void)
{
    mallopt(M_ARENA_MAX, 1);
    pthread_attr_t small;
    if (pthread_attr_init(&small) == 0) {
        pthread_attr_setstacksize(&small, SMALL_STACK_BYTES);
        pthread_setattr_default_np(&small);
        pthread_attr_destroy(&small);
    }
    static const int crashes[] = {SIGSEGV, SIGBUS, SIGABRT, SIGTRAP};
    for (size_t i = 0; i < G_N_ELEMENTS(crashes); i++)
        sigaction(crashes[i], &(struct sigaction){.sa_handler = on_crash}, NULL);
}

char **system_start(char **arguments)
{
    if (is_limited(RLIMIT_AS) || is_limited(RLIMIT_DATA))
        fit_memory_limit();
    return arguments;
}

void system_trim_heap(void)
{
    malloc_trim(0);
}
