/* What macOS does not share with posix.c. */
#include "io/base/system.h"

#include <limits.h>
#include <sys/resource.h>
#include <sys/stat.h>

/* A pipe's buffer grows by itself, as far as it can. */
void system_widen_pipe(G_GNUC_UNUSED void *stream)
{
}

char *system_file_identity(const char *path)
{
    struct stat file = {0};
    (void)stat(path, &file); /* reading it reports a failure */
    return g_strdup_printf("%ju %jd %jd.%ld %s", (uintmax_t)file.st_ino, (intmax_t)file.st_size,
                           (intmax_t)file.st_ctimespec.tv_sec, file.st_ctimespec.tv_nsec, path);
}

/* The usual 256 open files are too few for a project whose every interval reads a movie. */
char **system_start(char **arguments)
{
    struct rlimit files;
    if (getrlimit(RLIMIT_NOFILE, &files) == 0 && files.rlim_cur < OPEN_MAX) {
        files.rlim_cur = MIN(files.rlim_max, OPEN_MAX);
        (void)setrlimit(RLIMIT_NOFILE, &files);
    }
    return arguments;
}

/* Large blocks go back as they are freed. */
void system_trim_heap(void)
{
}
