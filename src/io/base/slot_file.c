#include "io/base/slot_file.h"

#include "io/base/system.h"

#include <errno.h>
#include <glib/gstdio.h>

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
    return adopt(system_open(path, SYSTEM_UPDATE), path, error);
}

slot_file *slot_file_open_nameless(const char *folder, GError **error)
{
    g_autofree char *path = g_build_filename(folder, ".fragsynth-XXXXXX", NULL);
    slot_file *self = adopt(system_open_unique(path, 0600), path, error);
    if (self)
        g_unlink(path);
    return self;
}

void slot_file_close(slot_file *slot_file)
{
    if (!slot_file)
        return;
    if (slot_file->file >= 0)
        g_close(slot_file->file, NULL);
    g_free(slot_file->folder);
    g_free(slot_file);
}

bool slot_file_put_at(slot_file *slot_file, int64_t offset, const void *bytes, size_t size,
                      GError **error)
{
    int cause = system_write(slot_file->file, offset, bytes, size);
    return cause == 0 || fail(slot_file, "write", g_strerror(cause), error);
}

bool slot_file_get_at(slot_file *slot_file, int64_t offset, void *bytes, size_t size,
                      GError **error)
{
    size_t count = 0;
    int cause = system_read(slot_file->file, offset, bytes, size, &count);
    return count == size ||
           fail(slot_file, "read", cause ? g_strerror(cause) : "it is cut off", error);
}

bool slot_file_put(slot_file *slot_file, int slot, const void *bytes, size_t size, GError **error)
{
    return slot_file_put_at(slot_file, slot * (int64_t)size, bytes, size, error);
}

bool slot_file_get(slot_file *slot_file, int slot, void *bytes, size_t size, GError **error)
{
    return slot_file_get_at(slot_file, slot * (int64_t)size, bytes, size, error);
}

bool slot_file_sync(slot_file *slot_file, GError **error)
{
    return g_fsync(slot_file->file) == 0 || fail(slot_file, "write", g_strerror(errno), error);
}
