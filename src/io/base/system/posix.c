#define _GNU_SOURCE /* for realpath(), SA_RESETHAND and SIGXFSZ */

#include "io/base/system.h"

#include <errno.h>
#include <fcntl.h>
#include <gio/gunixinputstream.h>
#include <signal.h>
#include <sys/file.h>
#include <sys/ioctl.h>
#include <sys/stat.h>
#include <sys/statvfs.h>
#include <unistd.h>

#define USUAL_COLUMNS 80

int system_open(const char *path, system_access access)
{
    static const int flags[] = {O_RDONLY, O_WRONLY, O_RDWR | O_CREAT | O_NOFOLLOW};
    return open(path, flags[access] | O_CLOEXEC, S_IRUSR | S_IWUSR);
}

int system_open_unique(char *pattern, int permissions)
{
    return g_mkstemp_full(pattern, O_RDWR | O_CLOEXEC, permissions);
}

/* What was granted to one group must not go to another. */
void system_set_permissions(int file, unsigned mode, unsigned group)
{
    struct stat status;
    if (fstat(file, &status) == 0 && status.st_gid != group && fchown(file, (uid_t)-1, group) != 0)
        mode &= ~(unsigned)S_IRWXG | (mode & S_IRWXO) << 3;
    (void)fchmod(file, (mode_t)mode);
}

int system_read(int file, int64_t offset, void *bytes, size_t size, size_t *count)
{
    size_t done = 0;
    for (ssize_t got = 1; done < size && got != 0; done += (size_t)MAX(got, 0)) {
        char *to = (char *)bytes + done;
        got = offset < 0 ? read(file, to, size - done)
                         : pread(file, to, size - done, offset + (off_t)done);
        if (got < 0 && errno != EINTR)
            return errno;
    }
    *count += done;
    return 0;
}

int system_write(int file, int64_t offset, const void *bytes, size_t size)
{
    for (size_t done = 0; done < size;) {
        const char *from = (const char *)bytes + done;
        ssize_t put = offset < 0 ? write(file, from, size - done)
                                 : pwrite(file, from, size - done, offset + (off_t)done);
        if (put < 0 && errno != EINTR)
            return errno;
        done += (size_t)MAX(put, 0);
    }
    return 0;
}

int system_try_lock(int file)
{
    struct stat status;
    if (flock(file, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK)
        return EBUSY;
    return fstat(file, &status) == 0 && status.st_nlink == 0 ? ENOENT : 0;
}

/* Opened the wrong way, so that using one fails as it did before. */
void system_hold_standard_streams(void)
{
    for (int stream = STDIN_FILENO; stream <= STDERR_FILENO; stream++)
        if (fcntl(stream, F_GETFD) < 0)
            (void)open("/dev/null", stream == STDIN_FILENO ? O_WRONLY : O_RDONLY);
}

GInputStream *system_open_stream(const char *path)
{
    int file = path ? system_open(path, SYSTEM_READ) : STDIN_FILENO;
    return file < 0 ? NULL : g_unix_input_stream_new(file, path != NULL);
}

char *system_find_program(const char *name)
{
    return g_strdup(name);
}

bool system_can_write(const char *path)
{
    return access(path, W_OK) == 0;
}

int system_stat(const char *path, GStatBuf *status)
{
    return g_stat(path, status);
}

int system_rename(const char *old_path, const char *new_path)
{
    return g_rename(old_path, new_path);
}

/* A listing is a GDir here. */
system_listing *system_list(const char *path, GError **error)
{
    return (system_listing *)g_dir_open(path, 0, error);
}

const char *system_next_name(system_listing *listing)
{
    return g_dir_read_name((GDir *)listing);
}

void system_listing_free(system_listing *listing)
{
    g_dir_close((GDir *)listing);
}

char *system_real_path(const char *path)
{
    return realpath(path, NULL);
}

/* Some network file systems number no files. */
char *system_file_key(const char *path)
{
    struct stat file;
    if (stat(path, &file) != 0)
        return NULL;
    if (file.st_ino == 0)
        return system_real_path(path);
    return g_strdup_printf("%ju %ju", (uintmax_t)file.st_dev, (uintmax_t)file.st_ino);
}

void system_hold_window(void)
{
}

uint64_t system_free_space(const char *folder)
{
    struct statvfs volume;
    bool is_known = statvfs(folder, &volume) == 0 && volume.f_blocks > 0;
    return is_known ? (uint64_t)volume.f_bavail * volume.f_frsize : UINT64_MAX;
}

int64_t system_modified_at(const char *path)
{
    g_autoptr(GFile) file = g_file_new_for_path(path);
    g_autoptr(GFileInfo) info = g_file_query_info(file, "time::*", 0, NULL, NULL);
    g_autoptr(GDateTime) time = info ? g_file_info_get_modification_date_time(info) : NULL;
    return time ? g_date_time_to_unix(time) * G_USEC_PER_SEC + g_date_time_get_microsecond(time)
                : INT64_MAX;
}

int system_terminal_columns(void)
{
    struct winsize size;
    if (!isatty(STDERR_FILENO))
        return 0;
    return ioctl(STDERR_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col ? size.ws_col
                                                                       : USUAL_COLUMNS;
}

static void (*stop_handler)(int number);

static void on_stop_signal(int number)
{
    stop_handler(number);
    alarm(SYSTEM_GRACE_SECONDS);
}

/* Unlike SIG_IGN, a handler is not handed down to the programs that we start. */
static void on_failed_write(G_GNUC_UNUSED int number)
{
}

static void catch_signal(int number, void (*handler)(int), int flags)
{
    struct sigaction old, action = {.sa_handler = handler, .sa_flags = SA_RESTART | flags};
    /* nohup ignores SIGHUP for us. */
    if (sigaction(number, NULL, &old) == 0 && (number != SIGHUP || old.sa_handler != SIG_IGN))
        sigaction(number, &action, NULL);
}

void system_catch_signals(void (*on_stop)(int number))
{
    stop_handler = on_stop;
    catch_signal(SIGINT, on_stop_signal, (int)SA_RESETHAND);
    catch_signal(SIGTERM, on_stop_signal, (int)SA_RESETHAND);
    catch_signal(SIGHUP, on_stop_signal, (int)SA_RESETHAND);
    catch_signal(SIGPIPE, on_failed_write, 0);
    catch_signal(SIGXFSZ, on_failed_write, 0);
}

void system_end_by_signal(int number)
{
    signal(number, SIG_DFL);
    raise(number);
}
