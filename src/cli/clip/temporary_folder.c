#include "cli/clip/temporary_folder.h"

#include "io/base/file.h"
#include "io/base/system.h"

#include <errno.h>
#include <glib/gstdio.h>

/* A folder whose lock is free has lost its run. An empty one may be a moment from being locked. */
static void remove_if_abandoned(const char *path)
{
    g_autoptr(system_listing) dir =
        g_file_test(path, G_FILE_TEST_IS_SYMLINK) ? NULL : system_list(path, NULL);
    temporary_folder found = {0};
    if (dir && system_next_name(dir))
        found.lock = folder_lock_take(path, path, NULL);
    g_clear_pointer(&dir, system_listing_free);
    found.path = found.lock ? g_strdup(path) : NULL;
    temporary_folder_clear(&found);
}

/* Not every network drive shows one machine the locks of another. */
static char *own_prefix(void)
{
    return g_strdup_printf("fragsynth-%08x-", g_str_hash(g_get_host_name()));
}

void temporary_folder_sweep(const char *scratch)
{
    const char *parent = scratch ? scratch : g_get_tmp_dir();
    g_autofree char *prefix = own_prefix();
    g_autoptr(system_listing) dir = system_list(parent, NULL);
    for (const char *name; dir && (name = system_next_name(dir));) {
        g_autofree char *path = g_build_filename(parent, name, NULL);
        if (g_str_has_prefix(name, prefix))
            remove_if_abandoned(path);
    }
}

bool temporary_folder_make(temporary_folder *folder, const char *scratch, const char *purpose,
                           GError **error)
{
    if (scratch && !io_make_folder(scratch, error))
        return io_prefix_error(error, "-scratch");
    const char *parent = scratch ? scratch : g_get_tmp_dir();
    g_autofree char *prefix = own_prefix();
    temporary_folder_sweep(scratch);
    g_autofree char *name = g_strconcat(prefix, purpose, "-XXXXXX", NULL);
    g_autofree char *path = g_build_filename(parent, name, NULL);
    if (!g_mkdtemp(path))
        return io_fail(error, "%s: cannot make a folder there: %s; name another with -scratch",
                       parent, g_strerror(errno));
    folder->path = g_steal_pointer(&path);
    folder->lock = folder_lock_take(folder->path, folder->path, error);
    return folder->lock != NULL;
}

void temporary_folder_clear(temporary_folder *folder)
{
    g_clear_pointer(&folder->lock, folder_lock_free);
    if (folder->path)
        io_remove_folder(folder->path);
    g_clear_pointer(&folder->path, g_free);
}
