#include "io/base/lock.h"

#include "io/base/file.h"
#include "io/base/system.h"

#include <errno.h>
#include <glib/gstdio.h>

#define LOCK_NAME ".fragsynth-lock"
#define MOST_TRIES 8 /* one fails if the holder before us removes the file just then */

struct folder_lock {
    char *path;
    int file;
};

folder_lock *folder_lock_take(const char *folder, const char *purpose, GError **error)
{
    g_autofree char *path = g_build_filename(folder, LOCK_NAME, NULL);
    int cause = ENOENT;
    for (int tries = 0; cause == ENOENT && tries < MOST_TRIES; tries++) {
        if (!io_make_private_folder(folder, error))
            return NULL;
        int file = system_open(path, SYSTEM_UPDATE);
        cause = file < 0 ? errno : system_try_lock(file);
        if (cause == 0) {
            folder_lock *self = g_new(folder_lock, 1);
            *self = (folder_lock){g_steal_pointer(&path), file};
            return self;
        }
        if (file >= 0)
            g_close(file, NULL);
    }
    if (cause == EBUSY)
        (void)io_fail(error, "%s: another run is writing it; wait for that, or use another name",
                      purpose);
    else
        (void)io_fail(error, "%s: cannot write: %s", path, g_strerror(cause));
    return NULL;
}

void folder_lock_free(folder_lock *lock)
{
    if (!lock)
        return;
    g_unlink(lock->path);
    g_close(lock->file, NULL);
    g_free(lock->path);
    g_free(lock);
}
