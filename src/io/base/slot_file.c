#include "io/base/slot_file.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gstdio.h>
#include <unistd.h>

struct slot_file {
    int file;
    char *folder; /* for messages */
};

static bool fail(const slot_file *slot_file, const char *action, const char *cause, GError **error)
{
    return io_fail(error, "%s: cannot %s a scratch file there: %s", slot_file->folder, action,
                   cause);
}

static slot_file *adopt(int file, const char *path, GError **error)
{
    const char *cause = g_strerror(errno);
    slot_file *self = g_new(slot_file, 1);
    *self = (slot_file){file, g_path_get_dirname(path)};
    if (file >= 0)
        return self;
    fail(self, "make", cause, error);
    slot_file_close(self);
    return NULL;
}

slot_file *slot_file_open(const char *path, GError **error)
{
    return adopt(g_open(path, O_RDWR | O_CREAT | O_NOFOLLOW | O_CLOEXEC, 0666), path, error);
}

slot_file *slot_file_open_nameless(const char *folder, GError **error)
{
    g_autofree char *path = g_build_filename(folder, ".fragsynth-XXXXXX", NULL);
    slot_file *self = adopt(g_mkstemp_full(path, O_RDWR | O_CLOEXEC, 0600), path, error);
    if (self)
        g_unlink(path);
    return self;
}

void slot_file_close(slot_file *slot_file)
{
    if (!slot_file)
        return;
    if (slot_file->file >= 0)
        close(slot_file->file);
    g_free(slot_file->folder);
    g_free(slot_file);
}

static off_t place(int slot, size_t size, size_t done)
{
    return (off_t)slot * (off_t)size + (off_t)done;
}

bool slot_file_put(slot_file *slot_file, int slot, const void *bytes, size_t size, GError **error)
{
    for (size_t done = 0; done < size;) {
        ssize_t count = pwrite(slot_file->file, (const char *)bytes + done, size - done,
                               place(slot, size, done));
        if (count < 0 && errno != EINTR)
            return fail(slot_file, "write", g_strerror(errno), error);
        done += (size_t)MAX(count, 0);
    }
    return true;
}

bool slot_file_get(slot_file *slot_file, int slot, void *bytes, size_t size, GError **error)
{
    for (size_t done = 0; done < size;) {
        ssize_t count =
            pread(slot_file->file, (char *)bytes + done, size - done, place(slot, size, done));
        if (count == 0 || (count < 0 && errno != EINTR))
            return fail(slot_file, "read", count ? g_strerror(errno) : "it is cut off", error);
        done += (size_t)MAX(count, 0);
    }
    return true;
}

bool slot_file_sync(slot_file *slot_file, GError **error)
{
    return g_fsync(slot_file->file) == 0 || fail(slot_file, "write", g_strerror(errno), error);
}
