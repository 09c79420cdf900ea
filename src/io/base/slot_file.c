#include "io/base/slot_file.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gstdio.h>
#include <unistd.h>

struct spool {
    int file;
    char *folder; /* for messages */
};

static bool fail(const spool *spool, const char *action, const char *cause, GError **error)
{
    return io_fail(error, "%s: cannot %s a scratch file there: %s", spool->folder, action, cause);
}

static spool *adopt(int file, const char *path, GError **error)
{
    const char *cause = g_strerror(errno);
    spool *self = g_new(spool, 1);
    *self = (spool){file, g_path_get_dirname(path)};
    if (file >= 0)
        return self;
    fail(self, "make", cause, error);
    spool_close(self);
    return NULL;
}

spool *spool_open(const char *path, GError **error)
{
    return adopt(g_open(path, O_RDWR | O_CREAT | O_NOFOLLOW | O_CLOEXEC, 0666), path, error);
}

spool *spool_open_nameless(const char *folder, GError **error)
{
    g_autofree char *path = g_build_filename(folder, ".fragsynth-XXXXXX", NULL);
    spool *self = adopt(g_mkstemp_full(path, O_RDWR | O_CLOEXEC, 0600), path, error);
    if (self)
        g_unlink(path);
    return self;
}

void spool_close(spool *spool)
{
    if (!spool)
        return;
    if (spool->file >= 0)
        close(spool->file);
    g_free(spool->folder);
    g_free(spool);
}

static off_t place(int slot, size_t size, size_t done)
{
    return (off_t)slot * (off_t)size + (off_t)done;
}

bool spool_put(spool *spool, int slot, const void *bytes, size_t size, GError **error)
{
    for (size_t done = 0; done < size;) {
        ssize_t count =
            pwrite(spool->file, (const char *)bytes + done, size - done, place(slot, size, done));
        if (count < 0 && errno != EINTR)
            return fail(spool, "write", g_strerror(errno), error);
        done += (size_t)MAX(count, 0);
    }
    return true;
}

bool spool_get(spool *spool, int slot, void *bytes, size_t size, GError **error)
{
    for (size_t done = 0; done < size;) {
        ssize_t count =
            pread(spool->file, (char *)bytes + done, size - done, place(slot, size, done));
        if (count == 0 || (count < 0 && errno != EINTR))
            return fail(spool, "read", count ? g_strerror(errno) : "it is cut off", error);
        done += (size_t)MAX(count, 0);
    }
    return true;
}

bool spool_sync(spool *spool, GError **error)
{
    return g_fsync(spool->file) == 0 || fail(spool, "write", g_strerror(errno), error);
}
